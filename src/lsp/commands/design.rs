//! The commands that tell a designer how hard a level is, and what a wall would do.

use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;

use super::place::{LevelArgument, Look};
use crate::ide::what_if;
use crate::lsp::convert;
use crate::lsp::session::Session;
use crate::workspace::{Reply, Request};

pub async fn difficulty(session: &Session, named: LevelArgument) -> Result<Option<Value>> {
    let reply = session.ask(&named.uri, Request::Difficulty(named.level)).await?;
    Ok(reply.and_then(|reply| reply.findings.ok()?.difficulty).map(|difficulty| json!(difficulty)))
}

pub async fn what_if(session: &Session, Look { named, wait }: Look) -> Result<Option<Value>> {
    let map = |Reply { subject, findings, is_partial, .. }| {
        let puzzle = subject.puzzle?;
        Some(what_if::map(&puzzle, findings.ok()?, !is_partial).map(|map| json!(map)))
    };
    let map = session.query(&named.uri, Request::WhatIf { level: named.level, wait }, map).await?;
    map.flatten().transpose().map_err(convert::failure)
}
