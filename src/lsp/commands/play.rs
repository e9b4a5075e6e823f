//! The commands through which editors play a level.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::place::{LevelArgument, Place};
use crate::board::{Board, Point, Square};
use crate::ide::play::{Position, View};
use crate::ide::{self, route};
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

#[derive(Deserialize)]
pub struct Route {
    #[serde(flatten)]
    game: Game,
    #[serde(rename = "box")]
    from: Option<Point>,
    to: Point,
}

#[derive(Deserialize)]
pub struct Reach {
    #[serde(flatten)]
    game: Game,
    #[serde(rename = "box")]
    from: Point,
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

pub async fn route(session: &Session, Route { game, from, to }: Route) -> Result<Value> {
    let find = move |board: &Board| match from {
        Some(from) => route::of_box(board, Square::at(from)?, Square::at(to)?),
        None => board.walk_to(Square::at(to)?),
    };
    Ok(json!(on_board(session, game, find).await?))
}

pub async fn reach(session: &Session, Reach { game, from }: Reach) -> Result<Value> {
    let find = move |board: &Board| Some(route::reach(board, Square::at(from)?));
    let squares = on_board(session, game, find).await?.unwrap_or_default();
    Ok(squares.into_iter().map(|square| json!(square.pair())).collect())
}

/// Answers a question about the position that a game has reached, unless the game is over.
async fn on_board<T: Send + 'static>(
    session: &Session,
    Game { named, moves, .. }: Game,
    answer: impl FnOnce(&Board) -> Option<T> + Send + 'static,
) -> Result<Option<T>> {
    let LevelArgument { uri, level } = named;
    let play = move |snapshot: &Snapshot| {
        answer(Position::new(level.find(snapshot)?, &moves)?.board_in_play()?)
    };
    Ok(session.read(&uri, play).await?.flatten())
}

pub async fn solutions(session: &Session, named: LevelArgument) -> Result<Value> {
    let list = |Reply { snapshot, subject, .. }| {
        Some(ide::solutions(snapshot.analysis.level(subject.level?)))
    };
    let found = session.query(&named.uri, Request::Solutions(named.level), list).await?;
    Ok(json!(found.flatten().unwrap_or_default()))
}
