//! The commands through which editors play a level.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::named_level::{NO_LEVEL, NamedLevel, Place};
use crate::ide::play::{self, Position, View};
use crate::ide::{Progress, Puzzle};
use crate::lsp::puzzle_inbox::Inbox;
use crate::lsp::session::{Session, off_thread};
use crate::solver::Objective;

/// Less than a frame: an easy verdict comes with its move, and a hard one delays nothing.
const PATIENCE: Duration = Duration::from_millis(10);
/// Once the pushes are known, the label does not wait longer for a shorter walk.
const PATIENCE_FOR_MOVES: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
pub struct Game {
    #[serde(flatten)]
    level: NamedLevel,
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

pub async fn position(session: &Arc<Session>, game: Game) -> Result<Option<Value>> {
    let (uri, wait, puzzles) = (game.level.uri.clone(), game.wait, session.puzzles.clone());
    let Some(playing) = session.with_document(&uri, |document| document.playing.clone()) else {
        return Ok(None);
    };
    let played = session.query(&uri, move |snapshot| {
        let level = game.level.find(snapshot)?;
        let position = Position::new(level, &game.moves)?;
        let puzzle = position.puzzle(&puzzles);
        Some((Place::of(&level, snapshot), position, puzzle))
    });
    let Some((place, position, puzzle)) = played.await?.flatten() else { return Ok(None) };

    playing.send_replace(Some(Arc::clone(&puzzle)));
    let mut positions = playing.subscribe();
    drop(playing);
    let inbox = Arc::new(Inbox::default());
    inbox.subscribe_to([&puzzle]);
    session.focus(&puzzle, Objective::PUSHES_MOVES);
    if wait {
        let is_another = |newest: &Option<Arc<Puzzle>>| {
            !newest.as_ref().is_some_and(|newest| Arc::ptr_eq(newest, &puzzle))
        };
        let solved = async {
            inbox.until(&puzzle, Progress::is_settled).await;
            inbox.until_at_rest([&puzzle], PATIENCE_FOR_MOVES).await;
        };
        tokio::select! {
            () = solved => {}
            _ = positions.wait_for(is_another) => {}
        }
    } else {
        inbox.until_at_rest([&puzzle], PATIENCE).await;
    }
    off_thread(move || {
        // A wait that a newer position cut short is reported as over. Otherwise the editor would
        // ask again, and take the search away from that position.
        let progress = if wait { puzzle.progress().at_rest() } else { puzzle.progress() };
        Some(json!(Played { place, view: position.view(&puzzle.facts, &progress) }))
    })
    .await
}

pub async fn store_solution(session: &Session, game: Game) -> Result<Value> {
    let uri = game.level.uri.clone();
    let target = session.edit_target(&uri);
    let stored = session.edit(&uri, move |snapshot| {
        let edits = play::store_solution(game.level.find(snapshot).ok_or(NO_LEVEL)?, &game.moves)?;
        Ok(json!(target.workspace_edit(edits, snapshot)))
    });
    stored.await
}
