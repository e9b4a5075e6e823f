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
use super::puzzle_inbox::Inbox;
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
    let (shared, puzzles) = (Arc::clone(&snapshot), session.puzzles.clone());
    let what_if = move || Some(puzzles.get(&ide::hover(&shared.analysis, span.start)?.what_if()?));
    let (what_if, inbox) = (off_thread(what_if).await?, Arc::new(Inbox::default()));
    inbox.subscribe_to(&what_if);
    session.with_document(uri, |document| document.what_if = what_if.clone());
    // The later focus goes first, and that is the level's own.
    what_if
        .iter()
        .for_each(|changed| _ = session.scheduler.focus(changed, Objective::FewestPushes));
    session.focus(hover.puzzle, Objective::PUSHES_MOVES);
    tokio::join!(await_moves(&snapshot, hover.puzzle), inbox.settle(&what_if, PATIENCE));
    let markup = session.editor().hover;
    let kind = if markup == Markup::Plain { MarkupKind::PlainText } else { MarkupKind::Markdown };
    off_thread(move || {
        let value = ide::hover(&snapshot.analysis, span.start)?.text(what_if.as_deref(), markup);
        let contents = HoverContents::Markup(MarkupContent { kind, value });
        Some(Hover { contents, range: None })
    })
    .await
}

pub async fn symbols(session: &Session, uri: Url) -> Result<Option<DocumentSymbolResponse>> {
    let everything = Range::new(Position::default(), Position::new(u32::MAX, 0));
    let Some((snapshot, _)) = settled(session, &uri, everything).await else { return Ok(None) };
    let (nested, kind) = (session.editor().nests_symbols, session.editor().symbol_kind());
    let events = snapshot.inbox.progress_events();
    let (symbols, any_solving) = off_thread(move || {
        let Snapshot { analysis, buffer, .. } = &*snapshot;
        let any_solving =
            analysis.puzzles_in(analysis.whole()).any(|it| it.progress().is_solving());
        let symbols = ide::symbols(analysis).into_iter();
        let symbols = if nested {
            DocumentSymbolResponse::Nested(
                symbols.map(|symbol| convert::nested_symbol(symbol, kind, buffer)).collect(),
            )
        } else {
            DocumentSymbolResponse::Flat(
                symbols.map(|symbol| convert::flat_symbol(symbol, kind, buffer, &uri)).collect(),
            )
        };
        (symbols, any_solving)
    })
    .await?;
    if any_solving {
        // LSP has no refresh for an outline, so a plugin takes that of the hints as its cue.
        session.refresh_hints_after(events);
    }
    Ok(Some(symbols))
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
        snapshot.inbox.until_at_rest([puzzle], PATIENCE).await;
    }
}
