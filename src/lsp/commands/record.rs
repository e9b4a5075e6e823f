//! The commands that store counts and solutions. The server itself writes those that go to `soko.lock`.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::place::{LevelArgument, NO_LEVEL};
use crate::ide::play::{self, Storage};
use crate::ide::{self, Recording};
use crate::lock::FileUpdate;
use crate::lsp::convert;
use crate::lsp::project_watch::ProjectWatch;
use crate::lsp::session::{Session, closed, off_thread};
use crate::project::update_lock;
use crate::workspace::{NamedLevel, Reply, Request, Snapshot};

/// One level, or without one the whole document.
#[derive(Deserialize)]
pub struct Wanted {
    uri: Url,
    level: Option<NamedLevel>,
}

#[derive(Deserialize)]
pub struct FinishedGame {
    #[serde(flatten)]
    named: LevelArgument,
    #[serde(default)]
    moves: String,
}

pub async fn record(session: &Session, projects: &ProjectWatch, wanted: Wanted) -> Result<()> {
    let Wanted { uri, level } = wanted;
    let Some(level) = level else { return record_all(session, projects, &uri).await };
    let Reply { snapshot, subject, .. } =
        session.ask(&uri, Request::Solutions(level)).await?.ok_or_else(closed)?;
    let number = subject.level.ok_or_else(|| convert::failure(NO_LEVEL.to_owned()))?;
    let work = move || {
        let level = snapshot.analysis.level(number);
        write(&snapshot, level.lock_update(level.findings_to_record()))
    };
    off_thread(work).await?.map_err(convert::failure)?;
    projects.look_again(Vec::new());
    Ok(())
}

async fn record_all(session: &Session, projects: &ProjectWatch, uri: &Url) -> Result<()> {
    let editor = session.editor();
    let record = move |Reply { snapshot, .. }| {
        let Recording { edits, for_lock, report } = ide::record_all(&snapshot.analysis);
        write(&snapshot, for_lock)?;
        let has_edits = !edits.is_empty();
        Ok((has_edits.then(|| convert::workspace_edit(edits, &snapshot, editor)), report))
    };
    let recorded = session.query(uri, Request::RecordAll, record).await;
    projects.look_again(Vec::new());
    let (edit, report) = recorded?.ok_or_else(closed)?.map_err(convert::failure)?;
    session.tell_of_recording(report).await;
    if let Some(edit) = edit.filter(|_| editor.applies_edits) {
        let client = session.client.clone();
        tokio::spawn(async move { client.apply_edit(edit).await.ok() });
    }
    Ok(())
}

/// Gives the edit that stores the game, which is empty if the game has gone to the lock.
pub async fn store_solution(
    session: &Session,
    projects: &ProjectWatch,
    FinishedGame { named, moves }: FinishedGame,
) -> Result<Value> {
    let LevelArgument { uri, level } = named;
    let editor = session.editor();
    let store = move |snapshot: &Snapshot| {
        let level = level.find(snapshot).ok_or(NO_LEVEL)?;
        let Storage { edits, for_lock } = play::store_solution(level, &moves)?;
        write(snapshot, for_lock)?;
        Ok(json!(convert::workspace_edit(edits, snapshot, editor)))
    };
    let edit = session.edit(&uri, store).await;
    projects.look_again(Vec::new());
    edit
}

/// The error is a message for the user.
fn write(snapshot: &Snapshot, update: Option<FileUpdate>) -> std::result::Result<(), String> {
    let Some((update, lock)) = update.zip(snapshot.analysis.lock.as_ref()) else { return Ok(()) };
    let written = update_lock(&lock.path, &[update], false);
    written
        .map(drop)
        .map_err(|error| format!("nothing is recorded: {}", convert::cause_and_place(&error)))
}
