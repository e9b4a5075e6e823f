//! The lenses, and the commands that they lead to. See `docs/protocol.md`.

mod design;
mod draw;
mod pack;
mod place;
mod play;
mod record;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeLens, Command, ExecuteCommandParams, Url};

use super::code_actions::{self, RECORD, REWRITE};
use super::convert;
use super::project_watch::ProjectWatch;
use super::session::Session;
use crate::workspace::Snapshot;

const POSITION: &str = "soko.position";
const ROUTE: &str = "soko.route";
const REACH: &str = "soko.reach";
const SOLUTIONS: &str = "soko.solutions";
const STORE_SOLUTION: &str = "soko.storeSolution";
const DRAWING: &str = "soko.drawing";
const PAINT: &str = "soko.paint";
const PATCH: &str = "soko.patch";
const ADD_LEVEL: &str = "soko.addLevel";
const LEVELS: &str = "soko.levels";
const DIFFICULTY: &str = "soko.difficulty";
const WHAT_IF: &str = "soko.whatIf";
const IS_INCLUDED: &str = "soko.isIncluded";
pub const ALL: [&str; 15] = [
    POSITION,
    ROUTE,
    REACH,
    SOLUTIONS,
    STORE_SOLUTION,
    DRAWING,
    PAINT,
    PATCH,
    ADD_LEVEL,
    LEVELS,
    DIFFICULTY,
    WHAT_IF,
    IS_INCLUDED,
    RECORD,
    REWRITE,
];

/// A plugin carries out the lenses' commands. They reach the server only from an editor that has none.
const PLAY: &str = "soko.play";
const DRAW: &str = "soko.draw";
const NO_PLUGIN: &str = "playing and drawing need soko's extension for VS Code or its plugin for \
                         Neovim; in this editor, type the tiles and hover over a level for its solution";

#[derive(Deserialize)]
struct File {
    uri: Url,
}

pub async fn lenses(session: &Session, uri: &Url) -> Result<Option<Vec<CodeLens>>> {
    session.read(uri, lenses_of).await
}

/// Every level has a lens, so the text does not jump as it is typed.
fn lenses_of(snapshot: &Snapshot) -> Vec<CodeLens> {
    let uri = &*snapshot.uri;
    let mut lenses = Vec::new();
    let mut last_line = None;
    let mut skip = 0;
    for level in snapshot.analysis.levels_to_list(snapshot.analysis.whole()) {
        let range = convert::range(&snapshot.buffer, &level.first_row());
        let line = range.start.line;
        skip = if last_line.replace(line) == Some(line) { skip + 1 } else { 0 };
        let lens = |title: &str, command: &str| {
            let arguments = vec![json!({ "uri": uri, "line": line, "skip": skip })];
            let command = Some(Command::new(title.into(), command.into(), Some(arguments)));
            CodeLens { range, command, data: None }
        };
        lenses.extend(level.analysed.puzzle.as_ref().map(|_| lens("Play", PLAY)));
        lenses.push(lens("Draw", DRAW));
    }
    lenses
}

pub async fn execute(
    session: &Session,
    projects: &ProjectWatch,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    match params.command.as_str() {
        POSITION => play::position(session, argument(params)?).await,
        ROUTE => play::route(session, argument(params)?).await.map(Some),
        REACH => play::reach(session, argument(params)?).await.map(Some),
        SOLUTIONS => play::solutions(session, argument(params)?).await.map(Some),
        STORE_SOLUTION => {
            record::store_solution(session, projects, argument(params)?).await.map(Some)
        }
        RECORD => record::record(session, projects, argument(params)?).await.map(|()| None),
        DRAWING => draw::drawing(session, argument(params)?).await,
        PAINT => draw::paint(session, argument(params)?).await.map(Some),
        PATCH => draw::patch(session, argument(params)?).await.map(Some),
        LEVELS => pack::levels(session, argument(params)?).await.map(Some),
        ADD_LEVEL => draw::add_level(session, argument(params)?).await.map(Some),
        DIFFICULTY => design::difficulty(session, argument(params)?).await,
        WHAT_IF => design::what_if(session, argument(params)?).await,
        IS_INCLUDED => {
            let File { uri } = argument(params)?;
            Ok(Some(projects.is_included(uri).await?.into()))
        }
        REWRITE => code_actions::rewrite(session, argument(params)?).await.map(|()| None),
        PLAY | DRAW => Err(convert::failure(NO_PLUGIN.to_owned())),
        other => Err(Error::invalid_params(format!("the server has no command {other}"))),
    }
}

fn argument<T: DeserializeOwned>(params: ExecuteCommandParams) -> Result<T> {
    let ExecuteCommandParams { command, arguments, .. } = params;
    serde_json::from_value(arguments.into_iter().next().unwrap_or_default())
        .map_err(|error| Error::invalid_params(format!("the argument of {command}: {error}")))
}
