//! The command through which editors list a pack's levels.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::place::Place;
use crate::ide::Placed;
use crate::ide::drawing::{self, Thumbnail};
use crate::lsp::session::Session;
use crate::workspace::{Range, Reply, Request, Snapshot};

/// Each entry holds a board.
const MOST_LEVELS: usize = 200;

#[derive(Deserialize)]
pub struct Page {
    uri: Url,
    first: usize,
    count: usize,
    #[serde(default)]
    wait: bool,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    thumbnail: Thumbnail,
}

pub async fn levels(session: &Session, page: Page) -> Result<Value> {
    let Page { uri, first, count, wait } = page;
    let find = move |snapshot: &Snapshot| {
        let mut rows = listed(snapshot, first, count).map(|level| level.first_row().start);
        let top = rows.next()?;
        let bottom = rows.last().unwrap_or(top);
        Some(Range { start: snapshot.buffer.position(top), end: snapshot.buffer.position(bottom) })
    };
    let Some(range) = session.read(&uri, find).await?.flatten() else { return Ok(json!([])) };
    let list = move |Reply { snapshot, .. }| {
        let entry = |level| Entry {
            place: Place::of(&level, &snapshot),
            thumbnail: drawing::thumbnail(level),
        };
        listed(&snapshot, first, count).map(entry).collect::<Vec<_>>()
    };
    let entries = session.query(&uri, Request::Hints { range, is_last: wait }, list).await?;
    Ok(json!(entries.unwrap_or_default()))
}

fn listed(snapshot: &Snapshot, first: usize, count: usize) -> impl Iterator<Item = Placed<'_>> {
    let numbers = first.max(1)..=snapshot.analysis.level_count();
    numbers.take(count.min(MOST_LEVELS)).map(|number| snapshot.analysis.level(number))
}
