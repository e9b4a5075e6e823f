//! Code actions: which are listed for a request, and in which form.

mod listing;
mod resolving;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    CodeActionTriggerKind, Command, MessageType, Range, Url,
};

pub use self::listing::RECORD;
use self::listing::{listed, locking, record_command};
pub use self::resolving::resolve;
use super::session::Session;
use crate::ide::{self, Aid, RecordPlace};
use crate::workspace::{Reply, Request, Snapshot};

const RECORD_ALL: CodeActionKind = CodeActionKind::new("source.recordSolutions");

pub const KINDS: [CodeActionKind; 5] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    kind_of(Aid::Trim),
    kind_of(Aid::Harder),
    RECORD_ALL,
];

const fn kind_of(aid: Aid) -> CodeActionKind {
    CodeActionKind::new(match aid {
        Aid::Trim => "refactor.rewrite.trim",
        Aid::Harder => "refactor.rewrite.harder",
    })
}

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

/// A list of actions that is asked for.
struct Menu<'a> {
    session: &'a Session,
    uri: Url,
    range: Range,
    only: Option<Vec<CodeActionKind>>,
    /// Whether the user asked, and not the light bulb.
    is_invoked: bool,
    /// Whether an edit can be left to [`resolve`].
    is_resolved_later: bool,
}

pub async fn list(
    session: &Session,
    params: CodeActionParams,
) -> Result<Option<CodeActionResponse>> {
    let CodeActionParams { text_document, range, context, .. } = params;
    let editor = session.editor();
    let menu = Menu {
        session,
        uri: text_document.uri,
        range,
        only: context.only,
        is_invoked: context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC),
        is_resolved_later: editor.resolves_edits || !editor.takes_action_literals,
    };
    let Some(actions) = menu.actions().await? else { return Ok(None) };
    Ok(Some(actions.into_iter().filter_map(|action| menu.as_declared(action)).collect()))
}

pub async fn rewrite(
    session: &Session,
    Rewrite { uri, range, kind, title }: Rewrite,
) -> Result<()> {
    let only = Some(vec![kind]);
    let menu = Menu { session, uri, range, only, is_invoked: true, is_resolved_later: true };
    let mut actions = menu.actions().await?.into_iter().flatten();
    let chosen = actions.find(|action| title.as_ref().is_none_or(|title| *title == action.title));
    let Some(action) = chosen.filter(|action| action.command.is_none()) else { return Ok(()) };
    let action = resolve(session, action).await?;
    let client = session.client.clone();
    tokio::spawn(async move {
        client.apply_edit(action.edit.unwrap_or_default()).await.ok();
        if title.is_none() {
            client.show_message(MessageType::INFO, action.title).await;
        }
    });
    Ok(())
}

impl Menu<'_> {
    /// `None` for a document that is not open.
    async fn actions(&self) -> Result<Option<Vec<CodeAction>>> {
        let Some(start) = self.session.ask(&self.uri, Request::Edit).await? else {
            return Ok(None);
        };
        let mut actions = Vec::new();
        if self.wants(&CodeActionKind::QUICKFIX) || self.wants(&CodeActionKind::REFACTOR_REWRITE) {
            actions = self.for_level().await?;
            actions.retain(|action| action.kind.as_ref().is_some_and(|kind| self.wants(kind)));
        }
        for aid in Aid::ALL.into_iter().filter(|&aid| self.names(aid)) {
            actions.extend(self.offers_of(aid).await?);
        }
        // An editor that takes its edits with the list would wait for them at every light bulb.
        let is_cheap = self.is_invoked && self.session.editor().resolves_edits;
        if (is_cheap || self.only.is_some()) && self.wants(&RECORD_ALL) {
            actions.extend(self.recording().await?);
        }
        if start.snapshot.is_outdated() {
            return Err(Error::content_modified());
        }
        Ok(Some(actions))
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
        self.only.as_ref().is_some_and(|kinds| kinds.contains(&kind_of(aid)))
    }

    /// The actions that are quick to work out, and an entry for each aid.
    async fn for_level(&self) -> Result<Vec<CodeAction>> {
        let &Self { session, is_invoked, is_resolved_later, .. } = self;
        let editor = session.editor();
        let range = self.range.into();
        let list = move |Reply { snapshot, subject, findings, .. }| {
            let scope = snapshot.scope_of_actions(range, is_invoked);
            let repairs = findings.unwrap_or_default().proposals;
            let selection = snapshot.buffer.span(range);
            let actions =
                ide::actions(&snapshot.analysis, &selection, &scope, &repairs).into_iter();
            let listed =
                actions.filter_map(|action| listed(action, &snapshot, editor, is_resolved_later));
            let level = snapshot.analysis.level_at(selection.start);
            let listed = listed.chain(level.and_then(|level| locking(level, &scope, &snapshot)));
            let count = subject.puzzle.and_then(|puzzle| puzzle.progress().verdict()?.push_count());
            (listed.collect::<Vec<_>>(), count.is_some())
        };
        let found = session.query(&self.uri, Request::Actions { range, is_invoked }, list).await?;
        let (mut actions, has_count) = found.unwrap_or_default();
        if has_count && is_invoked && editor.applies_edits {
            let unnamed = Aid::ALL.into_iter().filter(|&aid| !self.names(aid));
            actions.extend(unnamed.map(|aid| self.entry_for(aid)));
        }
        Ok(actions)
    }

    /// An aid's offers for the nearest level, with their edits. If there are none, the user is told why.
    async fn offers_of(&self, aid: Aid) -> Result<Vec<CodeAction>> {
        let editor = self.session.editor();
        let offers = move |Reply { snapshot, subject, findings, .. }| {
            let findings = findings?;
            let level = snapshot.analysis.level(subject.level.ok_or("there is no level here")?);
            let offers = aid.offers(level, &findings)?.into_iter();
            let offers = offers.filter_map(|offer| listed(offer, &snapshot, editor, false));
            Ok::<_, String>(
                offers.map(|offer| CodeAction { kind: Some(kind_of(aid)), ..offer }).collect(),
            )
        };
        let request = Request::Aid(aid, self.range.into());
        match self.session.query(&self.uri, request, offers).await?.transpose() {
            Ok(offers) => Ok(offers.unwrap_or_default()),
            Err(cause) => {
                let message = format!("{}: {cause}", aid.title());
                self.session.client.show_message(MessageType::INFO, message).await;
                Ok(Vec::new())
            }
        }
    }

    /// The source action that records the whole document, if that has a place for records.
    async fn recording(&self) -> Result<Option<CodeAction>> {
        let place = |snapshot: &Snapshot| ide::place_for_records(&snapshot.analysis);
        let Some(place) = self.session.read(&self.uri, place).await?.flatten() else {
            return Ok(None);
        };
        let title = ide::RECORD_ALL.to_owned();
        let mut action = CodeAction { title, kind: Some(RECORD_ALL), ..Default::default() };
        if place == RecordPlace::Lock {
            action.command = Some(record_command(&action.title, json!({ "uri": self.uri })));
        } else if self.is_resolved_later {
            action.data = Some(resolving::data_of_recording(&self.uri));
        } else {
            action.edit = Some(resolving::record_all(self.session, &self.uri).await?);
        }
        Ok(Some(action))
    }

    fn entry_for(&self, aid: Aid) -> CodeAction {
        let title = aid.title().to_owned();
        let command = Some(self.command(title.clone(), kind_of(aid), None));
        CodeAction { title, kind: Some(kind_of(aid)), command, ..Default::default() }
    }

    /// An editor that takes no literals gets a command, if the server may edit for it.
    fn as_declared(&self, action: CodeAction) -> Option<CodeActionOrCommand> {
        let editor = self.session.editor();
        if editor.takes_action_literals {
            return Some(action.into());
        }
        let CodeAction { title, kind, command, .. } = action;
        let kind = kind?;
        let command = command.unwrap_or_else(|| self.command(title.clone(), kind, Some(title)));
        (editor.applies_edits || command.command == RECORD).then_some(command.into())
    }

    fn command(&self, shown: String, kind: CodeActionKind, title: Option<String>) -> Command {
        let rewrite = Rewrite { uri: self.uri.clone(), range: self.range, kind, title };
        Command::new(shown, REWRITE.into(), Some(vec![json!(rewrite)]))
    }
}
