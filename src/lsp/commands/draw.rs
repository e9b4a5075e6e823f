//! The commands through which editors draw a level.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::named_level::{NO_LEVEL, NamedLevel, Place};
use crate::ide::Progress;
use crate::ide::drawing::{self, Brush, View};
use crate::lsp::columns::nearby_positions;
use crate::lsp::convert;
use crate::lsp::session::{Session, off_thread};
use crate::solver::Objective;

/// An easy count comes with its stroke, and a hard one delays nothing.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Deserialize)]
pub struct Look {
    #[serde(flatten)]
    level: NamedLevel,
    #[serde(default)]
    wait: bool,
}

#[derive(Deserialize)]
pub struct Stroke {
    #[serde(flatten)]
    level: NamedLevel,
    tile: Brush,
    squares: Vec<(i32, i32)>,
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

pub async fn drawing(
    session: &Session,
    Look { level: named, wait }: Look,
) -> Result<Option<Value>> {
    let Some(mut document) = session.follower(&named.uri) else { return Ok(None) };
    let Some(snapshot) = document.snapshot().await else { return Ok(None) };
    // Finding a level by its rows may draw every level of the pack.
    let (named, puzzle) = {
        let snapshot = Arc::clone(&snapshot);
        off_thread(move || {
            let puzzle = named.find(&snapshot).and_then(|level| level.analysed.puzzle.clone());
            (named, puzzle)
        })
        .await?
    };
    if let Some(puzzle) = &puzzle {
        session.focus(puzzle, Objective::FewestPushes);
        if wait {
            tokio::select! {
                () = snapshot.inbox.until(puzzle, Progress::is_settled) => {}
                () = document.outdated() => {}
            }
        } else {
            snapshot.inbox.settle([puzzle], PATIENCE).await;
        }
    }
    off_thread(move || {
        let Some(level) = named.find(&snapshot) else { return Ok(None) };
        let view = drawing::view(level).map_err(convert::failure)?;
        let mut position_of = nearby_positions(snapshot.analysis.text());
        let mut place = |&offset: &usize| {
            let position = position_of(offset);
            [position.line, position.character]
        };
        let places = view.offsets.iter().map(|row| row.iter().map(&mut place).collect()).collect();
        let (place, version) = (Place::of(&level, &snapshot), snapshot.version);
        Ok(Some(json!(Drawing { place, version, places, view })))
    })
    .await?
}

pub async fn paint(session: &Session, Stroke { level, tile, squares }: Stroke) -> Result<Value> {
    let uri = level.uri.clone();
    let target = session.edit_target(&uri);
    let painted = session.edit(&uri, move |snapshot| {
        let edits = drawing::paint(level.find(snapshot).ok_or(NO_LEVEL)?, tile, &squares)?;
        Ok(json!(target.workspace_edit(edits, snapshot)))
    });
    painted.await
}

pub async fn add_level(session: &Session, after: NamedLevel) -> Result<Value> {
    let uri = after.uri.clone();
    let target = session.edit_target(&uri);
    let added = session.edit(&uri, move |snapshot| {
        let (edit, gap) = drawing::add_level(&snapshot.analysis, after.find(snapshot))?;
        let line = snapshot.buffer.position(edit.span.start).line as usize + gap;
        let edit = target.workspace_edit(vec![edit], snapshot);
        Ok(json!({ "edit": edit, "line": line }))
    });
    added.await
}
