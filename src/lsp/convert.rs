//! Between the plain data of the layers below and the protocol's types.

use tower_lsp::jsonrpc::{Error, ErrorCode};
use tower_lsp::lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DocumentChanges, DocumentSymbol,
    FoldingRange, FoldingRangeKind, InlayHint, Location, NumberOrString, OneOf,
    OptionalVersionedTextDocumentIdentifier, Position, Range, SymbolInformation, SymbolKind,
    TextDocumentContentChangeEvent, TextDocumentEdit, TextEdit, Url, WorkspaceEdit,
};

use super::editor_capabilities::EditorCapabilities;
use crate::check::{self, Severity};
use crate::ide::{Hint, Symbol};
use crate::project::SettingsError;
use crate::syntax::{Edit, Span};
use crate::workspace::{self, Buffer, Snapshot, TextChange};

const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

/// The answer to a request that cannot be met, with a message for the user.
pub fn failure(reason: String) -> Error {
    Error { code: REQUEST_FAILED, message: reason.into(), data: None }
}

impl From<Position> for workspace::Position {
    fn from(Position { line, character }: Position) -> Self {
        Self { line, character }
    }
}

impl From<workspace::Position> for Position {
    fn from(workspace::Position { line, character }: workspace::Position) -> Self {
        Self { line, character }
    }
}

impl From<Range> for workspace::Range {
    fn from(Range { start, end }: Range) -> Self {
        Self { start: start.into(), end: end.into() }
    }
}

impl From<TextDocumentContentChangeEvent> for TextChange {
    fn from(change: TextDocumentContentChangeEvent) -> Self {
        Self { range: change.range.map(Into::into), text: change.text }
    }
}

pub fn range(buffer: &Buffer, span: &Span) -> Range {
    let workspace::Range { start, end } = buffer.range(span);
    Range::new(start.into(), end.into())
}

pub fn url(uri: &str) -> Url {
    Url::parse(uri).expect("the workspace is given only the text of URLs")
}

pub fn diagnostic(found: check::Diagnostic, buffer: &Buffer, uri: &Url) -> Diagnostic {
    let related = |related: &check::Related| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), range(buffer, &related.span)),
        message: related.message.to_owned(),
    };
    Diagnostic {
        range: range(buffer, &found.span),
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

/// An error in a `soko.toml`, as it is marked there.
pub fn settings_error(error: &SettingsError) -> Option<(Url, Diagnostic)> {
    let found = Diagnostic {
        range: range(&Buffer::new(&error.text), &error.span),
        severity: Some(DiagnosticSeverity::ERROR),
        code: Some(NumberOrString::String(SettingsError::CODE.to_owned())),
        source: Some("soko".to_owned()),
        message: error.message.clone(),
        ..Default::default()
    };
    Some((Url::from_file_path(&error.file).ok()?, found))
}

/// An error in a `soko.toml`, as it is marked at the start of a level file that it applies to.
pub fn settings_error_in_level_file(error: &SettingsError) -> Option<Diagnostic> {
    let (uri, found) = settings_error(error)?;
    let location = Location::new(uri, found.range);
    let related = DiagnosticRelatedInformation { location, message: "the mistake".to_owned() };
    Some(Diagnostic {
        range: Range::default(),
        message: cause_and_place(error),
        related_information: Some(vec![related]),
        ..found
    })
}

/// An editor may cut a message short, and a path can be long.
pub fn cause_and_place(error: &SettingsError) -> String {
    let (line, column) = error.line_and_column();
    format!("{} ({}:{line}:{column})", error.message, error.file.display())
}

pub fn hint(hint: &Hint, buffer: &Buffer) -> InlayHint {
    InlayHint {
        position: buffer.position(hint.offset).into(),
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
    edits.into_iter().map(|edit| TextEdit::new(range(buffer, &edit.span), edit.text)).collect()
}

/// With the version, an editor that takes it refuses an edit that typing has overtaken.
pub fn workspace_edit(
    edits: Vec<Edit>,
    snapshot: &Snapshot,
    editor: EditorCapabilities,
) -> WorkspaceEdit {
    let edits = text_edits(edits, &snapshot.buffer);
    let uri = url(&snapshot.uri);
    if !editor.takes_versioned_edits {
        return WorkspaceEdit::new([(uri, edits)].into());
    }
    let change = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier::new(uri, snapshot.version),
        edits: edits.into_iter().map(OneOf::Left).collect(),
    };
    let document_changes = Some(DocumentChanges::Edits(vec![change]));
    WorkspaceEdit { document_changes, ..Default::default() }
}

#[expect(deprecated, reason = "the type has no default for its deprecated field")]
pub fn nested_symbol(symbol: Symbol, kind: SymbolKind, buffer: &Buffer) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind,
        range: range(buffer, &symbol.extent),
        selection_range: range(buffer, &symbol.first_row),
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
        location: Location::new(uri.clone(), range(buffer, &symbol.extent)),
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
