//! Answers to the editor's questions about a document.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    DocumentSymbolResponse, FoldingRange, Hover, HoverContents, InlayHint, MarkupContent,
    MarkupKind, Position, Range, TextEdit, Url,
};

use super::convert;
use super::session::{Session, off_thread};
use crate::ide::{self, Markup};
use crate::workspace::{Reply, Request, Snapshot};

pub async fn hints(session: &Session, uri: &Url, range: Range) -> Result<Option<Vec<InlayHint>>> {
    let range = range.into();
    let hints = move |reply: Reply| {
        let Snapshot { analysis, buffer, .. } = &*reply.snapshot;
        let hints = ide::hints(analysis, buffer.span(range));
        hints.iter().map(|hint| convert::hint(hint, buffer)).collect()
    };
    let is_last = !session.editor().refreshes_hints;
    session.query(uri, Request::Hints { range, is_last }, hints).await
}

pub async fn hover(session: &Session, uri: &Url, position: Position) -> Result<Option<Hover>> {
    let position = position.into();
    let reply = session.ask(uri, Request::Hover(position)).await?;
    let Some(reply) = reply.filter(|reply| reply.subject.level.is_some()) else { return Ok(None) };
    let markup = session.editor().hover;
    let kind = if markup == Markup::Plain { MarkupKind::PlainText } else { MarkupKind::Markdown };
    off_thread(move || {
        let Snapshot { analysis, buffer, .. } = &*reply.snapshot;
        let hover = ide::hover(analysis, buffer.offset(position))?;
        let difficulty = reply.findings.ok().and_then(|findings| findings.difficulty);
        let value = hover.text(reply.subject.what_if.as_deref(), difficulty, markup);
        Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range: None })
    })
    .await
}

pub async fn symbols(session: &Session, uri: Url) -> Result<Option<DocumentSymbolResponse>> {
    let editor = session.editor();
    let kind = editor.symbol_kind();
    let document = uri.clone();
    let symbols = move |reply: Reply| {
        let Snapshot { analysis, buffer, .. } = &*reply.snapshot;
        let symbols = ide::symbols(analysis).into_iter();
        if editor.nests_symbols {
            let nested = symbols.map(|symbol| convert::nested_symbol(symbol, kind, buffer));
            DocumentSymbolResponse::Nested(nested.collect())
        } else {
            let flat = symbols.map(|symbol| convert::flat_symbol(symbol, kind, buffer, &document));
            DocumentSymbolResponse::Flat(flat.collect())
        }
    };
    session.query(&uri, Request::Outline, symbols).await
}

pub async fn folds(session: &Session, uri: &Url) -> Result<Option<Vec<FoldingRange>>> {
    let folds = |Snapshot { analysis, buffer, .. }: &Snapshot| {
        ide::symbols(analysis).iter().filter_map(|symbol| convert::fold(symbol, buffer)).collect()
    };
    session.read(uri, folds).await
}

pub async fn formatting(session: &Session, uri: &Url) -> Result<Option<Vec<TextEdit>>> {
    let edits = |Reply { snapshot, .. }| match snapshot.analysis.tidy() {
        Ok(edits) => Ok(convert::text_edits(edits, &snapshot.buffer)),
        Err(error) => Err(convert::failure(format!("nothing is changed, since {error}"))),
    };
    session.query(uri, Request::Edit, edits).await?.transpose()
}
