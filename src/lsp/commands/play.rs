//! The commands through which editors play a level.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::place::{LevelArgument, NO_LEVEL, Place};
use crate::ide::play::{self, View};
use crate::lsp::convert;
use crate::lsp::session::Session;
use crate::workspace::{Reply, Request, Snapshot};

#[derive(Deserialize)]
pub struct Game {
    #[serde(flatten)]
    named: LevelArgument,
    #[serde(default)]
    moves: String,
    #[serde(default)]
    wait: bool,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    view: View,
}

pub async fn position(
    session: &Session,
    Game { named, moves, wait }: Game,
) -> Result<Option<Value>> {
    let show = move |Reply { snapshot, subject, .. }| {
        let place = Place::of(&snapshot.analysis.level(subject.level?), &snapshot);
        let puzzle = subject.puzzle?;
        // A wait that a newer position cut short is reported as over. Otherwise the editor would
        // ask again, and take the search away from that position.
        let progress = if wait { puzzle.progress().at_rest() } else { puzzle.progress() };
        Some(json!(Played { place, view: subject.played?.view(&puzzle.facts, &progress) }))
    };
    let request = Request::Play { level: named.level, moves, wait };
    Ok(session.query(&named.uri, request, show).await?.flatten())
}

pub async fn store_solution(session: &Session, Game { named, moves, .. }: Game) -> Result<Value> {
    let LevelArgument { uri, level } = named;
    let editor = session.editor();
    let store = move |snapshot: &Snapshot| {
        let edits = play::store_solution(level.find(snapshot).ok_or(NO_LEVEL)?, &moves)?;
        Ok(json!(convert::workspace_edit(edits, snapshot, editor)))
    };
    session.edit(&uri, store).await
}
