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
    let update = |Reply { snapshot, subject, .. }| {
        let level = snapshot.analysis.level(subject.level?);
        Some(level.lock_update(level.findings_to_record()))
    };
    let update =
        session.query(&uri, Request::Solutions(level), update).await?.ok_or_else(closed)?;
    write(projects, &uri, update.ok_or_else(|| convert::failure(NO_LEVEL.to_owned()))?).await
}

async fn record_all(session: &Session, projects: &ProjectWatch, uri: &Url) -> Result<()> {
    let editor = session.editor();
    let record = move |Reply { snapshot, .. }| {
        let Recording { edits, for_lock, report } = ide::record_all(&snapshot.analysis);
        let has_edits = editor.applies_edits && !edits.is_empty();
        (has_edits.then(|| convert::workspace_edit(edits, &snapshot, editor)), for_lock, report)
    };
    let recorded = session.query(uri, Request::RecordAll, record).await?;
    let (edit, for_lock, report) = recorded.ok_or_else(closed)?;
    write(projects, uri, for_lock).await?;
    session.tell_of_recording(report).await;
    if let Some(edit) = edit {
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
        Ok((json!(convert::workspace_edit(edits, snapshot, editor)), for_lock))
    };
    let (edit, for_lock) = session.edit(&uri, store).await?;
    write(projects, &uri, for_lock).await?;
    Ok(edit)
}

/// Returns once the lock has been read again, so that the next request sees what was written.
async fn write(projects: &ProjectWatch, uri: &Url, update: Option<FileUpdate>) -> Result<()> {
    let Some(update) = update else { return Ok(()) };
    let written = off_thread(|| update_lock(&update.path.clone(), &[update], false)).await?;
    projects.look_at(uri.clone()).await?;
    written.map(drop).map_err(|error| {
        convert::failure(format!("nothing is recorded: {}", convert::cause_and_place(&error)))
    })
}
