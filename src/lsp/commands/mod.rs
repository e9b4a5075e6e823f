//! The lenses, and the commands that they lead to. See `docs/protocol.md`.

mod draw;
mod included;
mod named_level;
mod play;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeLens, Command, ExecuteCommandParams, Url};

use super::code_actions::{self, REWRITE};
use super::document::Snapshot;
use super::session::Session;

const POSITION: &str = "soko.position";
const STORE_SOLUTION: &str = "soko.storeSolution";
const DRAWING: &str = "soko.drawing";
const PAINT: &str = "soko.paint";
const ADD_LEVEL: &str = "soko.addLevel";
const IS_INCLUDED: &str = "soko.isIncluded";
pub const ALL: [&str; 7] =
    [POSITION, STORE_SOLUTION, DRAWING, PAINT, ADD_LEVEL, IS_INCLUDED, REWRITE];

/// Their commands are the editor's own. Every level has one, so the text does not jump as it is typed.
pub fn lenses(snapshot: &Snapshot, uri: &Url) -> Vec<CodeLens> {
    let (mut lenses, mut last_line, mut skip) = (Vec::new(), None, 0);
    for level in snapshot.analysis.levels_to_list(snapshot.analysis.whole()) {
        let range = snapshot.buffer.range(&level.first_row());
        let line = range.start.line;
        skip = if last_line.replace(line) == Some(line) { skip + 1 } else { 0 };
        let lens = |title: &str, command: &str| {
            let arguments = vec![json!({ "uri": uri, "line": line, "skip": skip })];
            let command = Some(Command::new(title.into(), command.into(), Some(arguments)));
            CodeLens { range, command, data: None }
        };
        lenses.extend(level.analysed.puzzle.as_ref().map(|_| lens("Play", "soko.play")));
        lenses.push(lens("Draw", "soko.draw"));
    }
    lenses
}

pub async fn execute(
    session: &Arc<Session>,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    match params.command.as_str() {
        POSITION => play::position(session, argument(params)?).await,
        STORE_SOLUTION => play::store_solution(session, argument(params)?).await.map(Some),
        DRAWING => draw::drawing(session, argument(params)?).await,
        PAINT => draw::paint(session, argument(params)?).await.map(Some),
        ADD_LEVEL => draw::add_level(session, argument(params)?).await.map(Some),
        IS_INCLUDED => included::is_included(argument(params)?).await.map(Some),
        REWRITE => code_actions::rewrite(session, argument(params)?).await.map(|()| None),
        other => Err(Error::invalid_params(format!("the server has no command {other}"))),
    }
}

fn argument<T: DeserializeOwned>(params: ExecuteCommandParams) -> Result<T> {
    let ExecuteCommandParams { command, arguments, .. } = params;
    serde_json::from_value(arguments.into_iter().next().unwrap_or_default())
        .map_err(|error| Error::invalid_params(format!("the argument of {command}: {error}")))
}
