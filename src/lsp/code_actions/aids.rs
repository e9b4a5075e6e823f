//! Trimming and hardening, which search for seconds behind a progress bar.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind, MessageType, Range, Url};

use crate::ide::Aid;
use crate::lsp::progress_bar::ProgressBar;
use crate::lsp::session::{Session, off_thread};
use crate::solver::{Allowance, Objective};

/// How long an aid waits for the level's own count.
const PATIENCE: Duration = Duration::from_secs(2);

pub const fn kind(aid: Aid) -> CodeActionKind {
    CodeActionKind::new(match aid {
        Aid::Trim => "refactor.rewrite.trim",
        Aid::Harder => "refactor.rewrite.harder",
    })
}

/// The offers for the level nearest to the range. If there are none, the user is told why.
pub async fn offers(
    session: &Session,
    uri: &Url,
    range: Range,
    aid: Aid,
) -> Result<Vec<CodeAction>> {
    let Some(snapshot) = session.snapshot(uri).await else { return Ok(Vec::new()) };
    let offset = snapshot.buffer.offset(range.start);
    let level = snapshot.analysis.level_near(&(offset..offset));
    if let Some(puzzle) = level.and_then(|level| level.analysed.puzzle.as_ref()) {
        session.focus(puzzle, Objective::FewestPushes);
        timeout(PATIENCE, snapshot.inbox.until(puzzle, |now| !now.is_solving())).await.ok();
    }
    let (allowance, _abandon) = session.allowance();
    let allowance = with_progress_bar(allowance, session, aid);
    let target = session.edit_target(uri);
    let offers = off_thread(move || {
        let level =
            snapshot.analysis.level_near(&(offset..offset)).ok_or("there is no level here")?;
        let action = |it| CodeAction { kind: Some(kind(aid)), ..target.code_action(it, &snapshot) };
        Ok::<_, String>(aid.offers(level, &allowance)?.into_iter().map(action).collect())
    });
    match offers.await? {
        Ok(offers) => return Ok(offers),
        Err(why) => {
            session.client.show_message(MessageType::INFO, format!("{}: {why}", aid.title())).await
        }
    }
    Ok(Vec::new())
}

/// The bar ends when the allowance is dropped.
fn with_progress_bar(allowance: Allowance, session: &Session, aid: Aid) -> Allowance {
    let (sender, workload) = watch::channel(0);
    if session.editor().shows_progress {
        let (client, unit) = (session.client.clone(), ["edit", "edits"]);
        tokio::spawn(ProgressBar { client, title: aid.title(), unit, workload }.show());
    }
    let tell =
        move |open| _ = sender.send_if_modified(|shown| std::mem::replace(shown, open) != open);
    Allowance { on_progress: Some(Arc::new(tell)), ..allowance }
}
