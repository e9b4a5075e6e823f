//! Answers to the editor's questions about a document.

use std::sync::Arc;
use std::time::Duration;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    DocumentSymbolResponse, Hover, HoverContents, InlayHint, MarkupContent, MarkupKind, Position,
    Range, Url,
};

use super::convert;
use super::document::Snapshot;
use super::session::{Session, off_thread};
use crate::ide::{self, Markup, Puzzle};
use crate::solver::Objective;
use crate::syntax::Span;

/// A request waits this long after a verdict was asked for, so an easy level never shows `solving…`.
const PATIENCE: Duration = Duration::from_millis(100);

pub async fn hints(session: &Session, uri: &Url, range: Range) -> Result<Option<Vec<InlayHint>>> {
    let Some(document) = session.follower(uri) else { return Ok(None) };
    let Some((snapshot, span)) = settled(session, uri, range).await else { return Ok(None) };
    if !session.editor().refreshes_hints {
        // This editor will not ask again before the next edit, so what it gets stays on the screen.
        let all_solved = async {
            for puzzle in snapshot.analysis.puzzles_in(span.clone()).collect::<Vec<_>>() {
                snapshot.inbox.until(puzzle, |progress| !progress.is_solving()).await;
            }
        };
        tokio::select! {
            () = all_solved => {}
            () = document.outdated() => {}
        }
    }
    // Subscribing before the labels are read lets no change slip between the two.
    let events = snapshot.inbox.progress_events();
    let (hints, any_solving) = off_thread(move || {
        let hints = ide::hints(&snapshot.analysis, span);
        let converted = hints.iter().map(|hint| convert::hint(hint, &snapshot.buffer)).collect();
        (converted, hints.iter().any(|hint| hint.progress.is_solving()))
    })
    .await?;
    if any_solving {
        session.refresh_hints_after(events);
    }
    Ok(Some(hints))
}

pub async fn hover(session: &Session, uri: &Url, position: Position) -> Result<Option<Hover>> {
    let Some((snapshot, span)) = settled(session, uri, Range::new(position, position)).await else {
        return Ok(None);
    };
    let Some(hover) = ide::hover(&snapshot.analysis, span.start) else { return Ok(None) };
    session.focus(hover.puzzle, Objective::PUSHES_MOVES);
    await_moves(&snapshot, hover.puzzle).await;
    let markup = session.editor().hover;
    let kind = if markup == Markup::Plain { MarkupKind::PlainText } else { MarkupKind::Markdown };
    off_thread(move || {
        let value = ide::hover(&snapshot.analysis, span.start)?.text(markup);
        let contents = HoverContents::Markup(MarkupContent { kind, value });
        Some(Hover { contents, range: None })
    })
    .await
}

pub async fn symbols(session: &Session, uri: Url) -> Result<Option<DocumentSymbolResponse>> {
    let everything = Range::new(Position::default(), Position::new(u32::MAX, 0));
    let Some((snapshot, _)) = settled(session, &uri, everything).await else { return Ok(None) };
    let (nested, kind) = (session.editor().nests_symbols, session.editor().symbol_kind());
    off_thread(move || {
        let (symbols, buffer) = (ide::symbols(&snapshot.analysis).into_iter(), &snapshot.buffer);
        Some(if nested {
            DocumentSymbolResponse::Nested(
                symbols.map(|symbol| convert::nested_symbol(symbol, kind, buffer)).collect(),
            )
        } else {
            DocumentSymbolResponse::Flat(
                symbols.map(|symbol| convert::flat_symbol(symbol, kind, buffer, &uri)).collect(),
            )
        })
    })
    .await
}

/// The document once the levels in a range have had a moment to be solved.
pub async fn settled(session: &Session, uri: &Url, range: Range) -> Option<(Arc<Snapshot>, Span)> {
    let snapshot = session.snapshot(uri).await?;
    let span = snapshot.buffer.span(range);
    snapshot.inbox.settle(snapshot.analysis.puzzles_in(span.clone()), PATIENCE).await;
    Some((snapshot, span))
}

/// Gives a focused level whose pushes are proved a moment to prove its moves.
pub async fn await_moves(snapshot: &Snapshot, puzzle: &Arc<Puzzle>) {
    if puzzle.progress().meets(Objective::FewestPushes) {
        snapshot.inbox.rest([puzzle], PATIENCE).await;
    }
}
