//! The protocol's encoding of tile colours.

use std::collections::HashMap;
use std::mem;

use parking_lot::Mutex;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    Range, SemanticToken, SemanticTokens, SemanticTokensDelta, SemanticTokensEdit,
    SemanticTokensFullDeltaResult, SemanticTokensLegend, Url,
};

use super::session::Session;
use crate::ide::{self, Colour};
use crate::syntax::Span;
use crate::workspace::{Position, Snapshot, nearby_positions};

/// Edits count the integers on the wire, not tokens.
const INTEGERS_A_TOKEN: usize = 5;

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: Colour::NAMES.map(Into::into).into(),
        token_modifiers: vec!["dead".into()],
    }
}

pub async fn in_range(
    session: &Session,
    uri: &Url,
    range: Range,
) -> Result<Option<SemanticTokens>> {
    let in_range = move |snapshot: &Snapshot| encode(snapshot, snapshot.buffer.span(range.into()));
    let data = session.read(uri, in_range).await?;
    Ok(data.map(|data| SemanticTokens { result_id: None, data }))
}

/// For each open document, the tokens that the editor was last given in full.
#[derive(Default)]
pub struct SentTokens(Mutex<HashMap<Url, Sent>>);

#[derive(Default)]
struct Sent {
    number: u64,
    tokens: Vec<SemanticToken>,
}

impl SentTokens {
    pub fn open(&self, uri: Url) {
        self.0.lock().insert(uri, Sent::default());
    }

    pub fn close(&self, uri: &Url) {
        self.0.lock().remove(uri);
    }

    pub async fn full(&self, session: &Session, uri: &Url) -> Result<Option<SemanticTokens>> {
        Ok(self.renew(session, uri).await?.map(|(_, new)| new))
    }

    pub async fn since(
        &self,
        session: &Session,
        uri: &Url,
        result_id: &str,
    ) -> Result<Option<SemanticTokensFullDeltaResult>> {
        let Some((old, new)) = self.renew(session, uri).await? else { return Ok(None) };
        if old.number.to_string() != result_id {
            return Ok(Some(new.into()));
        }
        let edits = vec![difference(&old.tokens, &new.data)];
        Ok(Some(SemanticTokensDelta { edits, result_id: new.result_id }.into()))
    }

    /// Gives the tokens that were sent before, and those to send now.
    async fn renew(&self, session: &Session, uri: &Url) -> Result<Option<(Sent, SemanticTokens)>> {
        let data =
            session.read(uri, |snapshot| encode(snapshot, snapshot.analysis.whole())).await?;
        let mut documents = self.0.lock();
        let Some((data, sent)) = data.zip(documents.get_mut(uri)) else { return Ok(None) };
        let number = sent.number + 1;
        let old = mem::replace(sent, Sent { number, tokens: data.clone() });
        Ok(Some((old, SemanticTokens { result_id: Some(number.to_string()), data })))
    }
}

fn encode(snapshot: &Snapshot, within: Span) -> Vec<SemanticToken> {
    let tokens = ide::colour_runs(&snapshot.analysis, within);
    let mut position = nearby_positions(snapshot.analysis.text());
    let mut previous = Position::default();
    let encode = |token: ide::ColourRun| {
        let start = position(token.span.start);
        let end = position(token.span.end);
        let before = mem::replace(&mut previous, start);
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character
                - if start.line == before.line { before.character } else { 0 },
            length: end.character - start.character,
            token_type: token.colour as u32,
            token_modifiers_bitset: token.dead.into(),
        }
    };
    tokens.into_iter().map(encode).collect()
}

/// One edit that turns the old tokens into the new, so that typing in a pack resends little.
fn difference(old: &[SemanticToken], new: &[SemanticToken]) -> SemanticTokensEdit {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let old = &old[head..];
    let new = &new[head..];
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    SemanticTokensEdit {
        start: (head * INTEGERS_A_TOKEN) as u32,
        delete_count: ((old.len() - tail) * INTEGERS_A_TOKEN) as u32,
        data: Some(new[..new.len() - tail].to_vec()),
    }
}
