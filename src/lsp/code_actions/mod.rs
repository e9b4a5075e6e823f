//! Code actions: which are listed for a request, and in which form.

mod aids;
mod record_all;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    CodeActionTriggerKind, Command, MessageType, Range, Url,
};

pub use self::record_all::resolve;
use super::document::Snapshot;
use super::features::{await_moves, settled};
use super::session::{Session, off_thread};
use crate::ide::{self, Aid, Scope};
use crate::solver::{MIB, Objective};

pub const KINDS: [CodeActionKind; 5] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    aids::kind(Aid::Trim),
    aids::kind(Aid::Harder),
    record_all::KIND,
];

/// The light bulb waits for repairs. The time is for each kind of them.
const REPAIR_TIME: Duration = Duration::from_millis(150);
const REPAIR_MEMORY: usize = 16 * MIB;

/// The command by which the server itself carries out an action.
pub const REWRITE: &str = "soko.rewrite";

/// The argument of [`REWRITE`]. The action is worked out afresh, so its edit is never stale.
#[derive(Deserialize, Serialize)]
pub struct Rewrite {
    uri: Url,
    range: Range,
    kind: CodeActionKind,
    /// Without one it is the first of its kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

struct Request<'a> {
    session: &'a Session,
    uri: Url,
    range: Range,
    only: Option<Vec<CodeActionKind>>,
    /// Whether the user asked, and not the light bulb.
    is_invoked: bool,
}

pub async fn list(
    session: &Session,
    params: CodeActionParams,
) -> Result<Option<CodeActionResponse>> {
    let CodeActionParams { text_document, range, context, .. } = params;
    if session.follower(&text_document.uri).is_none() {
        return Ok(None);
    }
    let is_invoked = context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC);
    let request =
        Request { session, uri: text_document.uri, range, only: context.only, is_invoked };
    let actions = session.unless_edited(&request.uri, request.actions()).await?;
    Ok(Some(actions.into_iter().filter_map(|action| request.as_declared(action)).collect()))
}

pub async fn rewrite(
    session: &Session,
    Rewrite { uri, range, kind, title }: Rewrite,
) -> Result<()> {
    let request = Request { session, uri, range, only: Some(vec![kind]), is_invoked: true };
    let mut actions = session.unless_edited(&request.uri, request.actions()).await?.into_iter();
    let chosen = actions.find(|it| title.as_ref().is_none_or(|title| *title == it.title));
    let Some(action) = chosen.filter(|it| it.command.is_none()) else { return Ok(()) };
    let (action, client) = (resolve(session, action).await?, session.client.clone());
    tokio::spawn(async move {
        client.apply_edit(action.edit.unwrap_or_default()).await.ok();
        if title.is_none() {
            client.show_message(MessageType::INFO, action.title).await;
        }
    });
    Ok(())
}

impl Request<'_> {
    async fn actions(&self) -> Result<Vec<CodeAction>> {
        let (session, editor) = (self.session, self.session.editor());
        let mut actions = Vec::new();
        if [CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE]
            .iter()
            .any(|it| self.wants(it))
        {
            actions = self.for_level().await?;
            actions.retain(|action| action.kind.as_ref().is_some_and(|kind| self.wants(kind)));
        }
        for aid in Aid::ALL.into_iter().filter(|&aid| self.names(aid)) {
            actions.extend(aids::offers(session, &self.uri, self.range, aid).await?);
        }
        // An editor that takes its edits with the list would wait for them at every light bulb.
        let is_cheap_or_asked_for = self.is_invoked && editor.resolves_edits || self.only.is_some();
        if is_cheap_or_asked_for && self.wants(&record_all::KIND) {
            actions.extend(record_all::offer(session, &self.uri).await);
        }
        Ok(actions)
    }

    fn wants(&self, kind: &CodeActionKind) -> bool {
        let includes = |wanted: &CodeActionKind| {
            let rest = kind.as_str().strip_prefix(wanted.as_str());
            rest.is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || *wanted == CodeActionKind::EMPTY
            })
        };
        self.only.as_ref().is_none_or(|kinds| kinds.iter().any(includes))
    }

    fn names(&self, aid: Aid) -> bool {
        self.only.as_ref().is_some_and(|kinds| kinds.contains(&aids::kind(aid)))
    }

    /// The actions that are quick to work out, and an entry for each aid.
    async fn for_level(&self) -> Result<Vec<CodeAction>> {
        let &Self { session, range, is_invoked, .. } = self;
        let Some((snapshot, span)) = settled(session, &self.uri, range).await else {
            return Ok(Vec::new());
        };
        let level = snapshot.analysis.level_at(span.start);
        let puzzle = level.and_then(|level| level.analysed.puzzle.as_ref()).filter(|_| is_invoked);
        if let Some(puzzle) = puzzle.filter(|it| it.progress().meets(Objective::FewestPushes)) {
            session.focus(puzzle, Objective::PUSHES_MOVES);
            await_moves(&snapshot, puzzle).await;
        }
        let has_count = puzzle.and_then(|it| it.progress().verdict()?.push_count()).is_some();
        let target = session.edit_target(&self.uri);
        let (allowance, _abandon) = session.allowance();
        let allowance = allowance.at_most(REPAIR_TIME, REPAIR_MEMORY);
        let mut actions: Vec<CodeAction> = off_thread(move || {
            let Snapshot { analysis, buffer, .. } = &*snapshot;
            let scope = if is_invoked {
                Scope::Level
            } else {
                Scope::Lines(buffer.line(range.start.line).start..buffer.line(range.end.line).end)
            };
            let actions = ide::actions(analysis, &span, &scope, &allowance).into_iter();
            actions.map(|action| target.code_action(action, &snapshot)).collect()
        })
        .await?;
        if has_count && session.editor().applies_edits {
            let unnamed = Aid::ALL.into_iter().filter(|&aid| !self.names(aid));
            actions.extend(unnamed.map(|aid| self.entry_for(aid)));
        }
        Ok(actions)
    }

    fn entry_for(&self, aid: Aid) -> CodeAction {
        let (title, kind) = (aid.title().to_owned(), aids::kind(aid));
        let command = Some(self.command(title.clone(), kind.clone(), None));
        CodeAction { title, kind: Some(kind), command, ..Default::default() }
    }

    /// An editor that takes no literals gets a command, if the server may edit for it.
    fn as_declared(&self, action: CodeAction) -> Option<CodeActionOrCommand> {
        let editor = self.session.editor();
        if editor.takes_action_literals {
            return Some(action.into());
        }
        let (title, kind) = (action.title, action.kind?);
        let command =
            action.command.unwrap_or_else(|| self.command(title.clone(), kind, Some(title)));
        editor.applies_edits.then_some(command.into())
    }

    fn command(&self, shown: String, kind: CodeActionKind, title: Option<String>) -> Command {
        let rewrite = Rewrite { uri: self.uri.clone(), range: self.range, kind, title };
        Command::new(shown, REWRITE.into(), Some(vec![json!(rewrite)]))
    }
}
