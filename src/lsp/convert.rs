//! From the plain data of `ide` and `check` to the protocol's types.

use tower_lsp::jsonrpc::{Error, ErrorCode};
use tower_lsp::lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DocumentSymbol, FoldingRange,
    FoldingRangeKind, InlayHint, Location, NumberOrString, Range, SymbolInformation, SymbolKind,
    TextEdit, Url,
};

use super::columns::Buffer;
use crate::check::{self, Severity};
use crate::ide::{Hint, Symbol};
use crate::project::Mistake;
use crate::syntax::Edit;

const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

/// The answer to a request that cannot be met, with a message for the user.
pub fn failure(reason: String) -> Error {
    Error { code: REQUEST_FAILED, message: reason.into(), data: None }
}

pub fn diagnostic(found: check::Diagnostic, buffer: &Buffer, uri: &Url) -> Diagnostic {
    let related = |related: &check::Related| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), buffer.range(&related.span)),
        message: related.message.to_owned(),
    };
    Diagnostic {
        range: buffer.range(&found.span),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Information => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(found.code.name().to_owned())),
        source: Some("soko".to_owned()),
        message: found.message,
        related_information: (!found.related.is_empty())
            .then(|| found.related.iter().map(related).collect()),
        ..Default::default()
    }
}

/// A mistake in a `soko.toml`, as it is marked there.
pub fn mistake(mistake: &Mistake) -> Option<(Location, Diagnostic)> {
    let range = Buffer::new(&mistake.text).range(&mistake.span);
    let found = Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::ERROR),
        code: Some(NumberOrString::String(Mistake::CODE.to_owned())),
        source: Some("soko".to_owned()),
        message: mistake.message.clone(),
        ..Default::default()
    };
    Some((Location::new(Url::from_file_path(&mistake.file).ok()?, range), found))
}

/// The same at the start of a level file that it applies to.
pub fn mistake_elsewhere(in_settings: &Mistake) -> Option<Diagnostic> {
    let (location, found) = mistake(in_settings)?;
    let related = DiagnosticRelatedInformation { location, message: "the mistake".to_owned() };
    Some(Diagnostic {
        range: Range::default(),
        message: in_settings.to_string(),
        related_information: Some(vec![related]),
        ..found
    })
}

pub fn hint(hint: &Hint, buffer: &Buffer) -> InlayHint {
    InlayHint {
        position: buffer.position(hint.offset),
        label: hint.progress.to_string().into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    }
}

pub fn text_edits(edits: Vec<Edit>, buffer: &Buffer) -> Vec<TextEdit> {
    edits.into_iter().map(|edit| TextEdit::new(buffer.range(&edit.span), edit.text)).collect()
}

#[expect(deprecated, reason = "the type has no default for its deprecated field")]
pub fn nested_symbol(symbol: Symbol, kind: SymbolKind, buffer: &Buffer) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind,
        range: buffer.range(&symbol.extent),
        selection_range: buffer.range(&symbol.first_row),
        tags: None,
        deprecated: None,
        children: None,
    }
}

#[expect(deprecated, reason = "the type has no default for its deprecated field")]
pub fn flat_symbol(
    symbol: Symbol,
    kind: SymbolKind,
    buffer: &Buffer,
    uri: &Url,
) -> SymbolInformation {
    SymbolInformation {
        name: symbol.name,
        container_name: Some(symbol.detail),
        kind,
        location: Location::new(uri.clone(), buffer.range(&symbol.extent)),
        tags: None,
        deprecated: None,
    }
}

pub fn fold(symbol: &Symbol, buffer: &Buffer) -> Option<FoldingRange> {
    let range = buffer.range(&symbol.extent);
    (range.start.line < range.end.line).then(|| FoldingRange {
        start_line: range.start.line,
        end_line: range.end.line,
        kind: Some(FoldingRangeKind::Region),
        ..Default::default()
    })
}
