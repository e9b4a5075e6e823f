//! The protocol's encoding of tile colours.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    Position, Range, SemanticToken, SemanticTokens, SemanticTokensDelta, SemanticTokensEdit,
    SemanticTokensFullDeltaResult, SemanticTokensLegend, Url,
};

use super::columns::nearby_positions;
use super::document::{SentTokens, Snapshot};
use super::session::Session;
use crate::ide::{self, Colour};
use crate::syntax::Span;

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
    let data =
        session.query(uri, move |snapshot| encode(snapshot, snapshot.buffer.span(range))).await?;
    Ok(data.map(|data| SemanticTokens { result_id: None, data }))
}

pub async fn full(session: &Session, uri: &Url) -> Result<Option<SemanticTokens>> {
    Ok(renew(session, uri).await?.map(|(_, new)| new))
}

pub async fn since(
    session: &Session,
    uri: &Url,
    result_id: &str,
) -> Result<Option<SemanticTokensFullDeltaResult>> {
    Ok(renew(session, uri).await?.map(|(old, new)| {
        if old.number.to_string() != result_id {
            return new.into();
        }
        SemanticTokensDelta {
            edits: vec![difference(&old.tokens, &new.data)],
            result_id: new.result_id,
        }
        .into()
    }))
}

/// The tokens sent before, and those to send now.
async fn renew(session: &Session, uri: &Url) -> Result<Option<(SentTokens, SemanticTokens)>> {
    let data = session.query(uri, |snapshot| encode(snapshot, snapshot.analysis.whole())).await?;
    Ok(data.and_then(|data| {
        session.with_document(uri, |document| {
            let number = document.tokens.number + 1;
            let old = std::mem::replace(
                &mut document.tokens,
                SentTokens { number, tokens: data.clone() },
            );
            (old, SemanticTokens { result_id: Some(number.to_string()), data })
        })
    }))
}

fn encode(snapshot: &Snapshot, within: Span) -> Vec<SemanticToken> {
    let tokens = ide::tokens(&snapshot.analysis, within);
    let mut position = nearby_positions(snapshot.analysis.text());
    let mut previous = Position::default();
    let encode = |token: ide::ColourRun| {
        let (start, end) = (position(token.span.start), position(token.span.end));
        let before = std::mem::replace(&mut previous, start);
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
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    SemanticTokensEdit {
        start: (head * INTEGERS_A_TOKEN) as u32,
        delete_count: ((old.len() - tail) * INTEGERS_A_TOKEN) as u32,
        data: Some(new[..new.len() - tail].to_vec()),
    }
}
