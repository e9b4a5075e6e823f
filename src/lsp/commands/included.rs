//! Tells a plugin which files to attach to, so that it needs no rules of its own.

use serde::Deserialize;
use serde_json::Value;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use crate::lsp::session::off_thread;
use crate::lsp::{convert, document_settings};
use crate::project::Projects;

#[derive(Deserialize)]
pub struct File {
    uri: Url,
}

pub async fn is_included(File { uri }: File) -> Result<Value> {
    let found =
        off_thread(move || document_settings::look_up(&uri, &mut Projects::default())).await?;
    Ok(found.map_err(|mistake| convert::failure(mistake.to_string()))?.is_included.into())
}
