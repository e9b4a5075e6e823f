//! The lens and the commands through which editors play a level. See `docs/protocol.md`.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeLens, Command, ExecuteCommandParams, Url};

use super::convert;
use super::document::Snapshot;
use super::puzzle_inbox::Inbox;
use super::session::{Session, off_thread};
use crate::ide::play::{self, Position};
use crate::ide::{Placed, Puzzle};

/// The editor's own command.
const PLAY: &str = "soko.play";
pub const POSITION: &str = "soko.position";
pub const STORE_SOLUTION: &str = "soko.storeSolution";

/// Less than a frame: an easy verdict comes with its move, and a hard one delays nothing.
const PATIENCE: Duration = Duration::from_millis(10);
/// Once the pushes are known, the label does not wait longer for a shorter walk.
const PATIENCE_FOR_MOVES: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
struct PlayRequest {
    uri: Url,
    line: u32,
    #[serde(default)]
    skip: usize,
    #[serde(default)]
    moves: String,
    #[serde(default)]
    wait: bool,
}

impl PlayRequest {
    fn level<'a>(&self, snapshot: &'a Snapshot) -> Option<Placed<'a>> {
        play::level_on(&snapshot.analysis, &snapshot.buffer.line(self.line), self.skip)
    }
}

pub fn lenses(snapshot: &Snapshot, uri: &Url) -> Vec<CodeLens> {
    let (mut last_line, mut skip) = (None, 0);
    let lens = |level: Placed| {
        let range = snapshot.buffer.range(&level.first_row());
        let line = range.start.line;
        skip = if last_line.replace(line) == Some(line) { skip + 1 } else { 0 };
        level.analysed.puzzle.as_ref()?;
        let arguments = vec![json!({ "uri": uri, "line": line, "skip": skip })];
        let command = Some(Command::new("Play".into(), PLAY.into(), Some(arguments)));
        Some(CodeLens { range, command, data: None })
    };
    snapshot.analysis.levels_to_list(snapshot.analysis.whole()).filter_map(lens).collect()
}

pub async fn execute(
    session: &Arc<Session>,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    let ExecuteCommandParams { command, arguments, .. } = params;
    let request = || {
        serde_json::from_value(arguments.into_iter().next().unwrap_or_default()).map_err(|error| {
            Error::invalid_params(format!("{command} takes {{uri, line, moves}}: {error}"))
        })
    };
    match command.as_str() {
        POSITION => position(session, request()?).await,
        STORE_SOLUTION => store_solution(session, request()?).await.map(Some),
        _ => Err(Error::invalid_params(format!("the server has no command {command}"))),
    }
}

async fn position(session: &Arc<Session>, request: PlayRequest) -> Result<Option<Value>> {
    let Some(playing) = session.with_document(&request.uri, |document| document.playing.clone())
    else {
        return Ok(None);
    };
    let (uri, wait, puzzles) = (request.uri.clone(), request.wait, session.puzzles.clone());
    let played = session.query(&uri, move |snapshot| {
        let position = Position::new(request.level(snapshot)?, &request.moves)?;
        let puzzle = position.puzzle(&puzzles);
        Some((snapshot.buffer.position(position.first_row.start).line, position, puzzle))
    });
    let Some((line, position, puzzle)) = played.await?.flatten() else { return Ok(None) };

    playing.send_replace(Some(Arc::clone(&puzzle)));
    let mut positions = playing.subscribe();
    drop(playing);
    let inbox = Arc::new(Inbox::default());
    inbox.subscribe_to([&puzzle]);
    session.focus(&puzzle);
    if wait {
        let is_another = |newest: &Option<Arc<Puzzle>>| {
            !newest.as_ref().is_some_and(|newest| Arc::ptr_eq(newest, &puzzle))
        };
        let solved = async {
            inbox.until(&puzzle, |progress| !progress.is_solving()).await;
            inbox.rest([&puzzle], PATIENCE_FOR_MOVES).await;
        };
        tokio::select! {
            () = solved => {}
            _ = positions.wait_for(is_another) => {}
        }
    } else {
        inbox.rest([&puzzle], PATIENCE).await;
    }
    off_thread(move || {
        // A wait that a newer position cut short is reported as over. Otherwise the editor would
        // ask again, and take the search away from that position.
        let progress = if wait { puzzle.progress().at_rest() } else { puzzle.progress() };
        serde_json::to_value(position.view(line, &progress)).ok()
    })
    .await
}

async fn store_solution(session: &Session, request: PlayRequest) -> Result<Value> {
    const NO_LEVEL: &str = "the level is no longer there";
    let uri = request.uri.clone();
    let stored = session.query(&uri, move |snapshot| {
        let edits = play::store_solution(request.level(snapshot).ok_or(NO_LEVEL)?, &request.moves)?;
        Ok(json!(convert::workspace_edit(edits, &snapshot.buffer, &request.uri)))
    });
    let stored = session.unless_edited(&uri, stored).await?.unwrap_or(Err(NO_LEVEL.to_owned()));
    stored.map_err(convert::failure)
}
