//! The commands through which editors draw a level.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::place::{LevelArgument, Look, NO_LEVEL, Place};
use crate::board::Point;
use crate::ide::Placed;
use crate::ide::drawing::{self, Brush, View};
use crate::lsp::convert;
use crate::lsp::session::Session;
use crate::workspace::{Reply, Request, Snapshot, nearby_positions};

#[derive(Deserialize)]
pub struct Stroke {
    #[serde(flatten)]
    named: LevelArgument,
    tile: Brush,
    squares: Vec<Point>,
}

#[derive(Deserialize)]
pub struct Patch {
    #[serde(flatten)]
    named: LevelArgument,
    row: i32,
    column: i32,
    rows: Vec<String>,
}

#[derive(Serialize)]
struct Drawing {
    #[serde(flatten)]
    place: Place,
    version: i32,
    places: Vec<Vec<[u32; 2]>>,
    #[serde(flatten)]
    view: View,
}

pub async fn drawing(session: &Session, Look { named, wait }: Look) -> Result<Option<Value>> {
    let draw = |Reply { snapshot, subject, .. }| {
        subject.level.map(|number| drawn(snapshot.analysis.level(number), &snapshot))
    };
    let request = Request::Drawing { level: named.level, wait };
    session.query(&named.uri, request, draw).await?.flatten().transpose()
}

fn drawn(level: Placed, snapshot: &Snapshot) -> Result<Value> {
    let view = drawing::view(level).map_err(convert::failure)?;
    let mut position_of = nearby_positions(snapshot.analysis.text());
    let mut place = |&offset: &usize| {
        let position = position_of(offset);
        [position.line, position.character]
    };
    let places = view.offsets.iter().map(|row| row.iter().map(&mut place).collect()).collect();
    Ok(json!(Drawing {
        place: Place::of(&level, snapshot),
        version: snapshot.version,
        places,
        view
    }))
}

pub async fn paint(session: &Session, Stroke { named, tile, squares }: Stroke) -> Result<Value> {
    let LevelArgument { uri, level } = named;
    let editor = session.editor();
    let paint = move |snapshot: &Snapshot| {
        let edits = drawing::paint(level.find(snapshot).ok_or(NO_LEVEL)?, tile, &squares)?;
        Ok(json!(convert::workspace_edit(edits, snapshot, editor)))
    };
    session.edit(&uri, paint).await
}

pub async fn patch(session: &Session, Patch { named, row, column, rows }: Patch) -> Result<Value> {
    let LevelArgument { uri, level } = named;
    let editor = session.editor();
    let lay = move |snapshot: &Snapshot| {
        let level = level.find(snapshot).ok_or(NO_LEVEL)?;
        let (edits, origin) = drawing::patch(level, (row, column), &rows)?;
        Ok(json!({ "edit": convert::workspace_edit(edits, snapshot, editor), "origin": origin }))
    };
    session.edit(&uri, lay).await
}

pub async fn add_level(session: &Session, after: LevelArgument) -> Result<Value> {
    let LevelArgument { uri, level } = after;
    let editor = session.editor();
    let add = move |snapshot: &Snapshot| {
        let (edit, gap) = drawing::add_level(&snapshot.analysis, level.find(snapshot))?;
        let line = snapshot.buffer.position(edit.span.start).line as usize + gap;
        Ok(json!({ "edit": convert::workspace_edit(vec![edit], snapshot, editor), "line": line }))
    };
    session.edit(&uri, add).await
}
