"""Code actions, each of which replaces the word under the cursor."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from lexdb.lsp.cursor import Cursor, spelling_near
from lexdb.lsp.documents import Document
from lexdb.lsp.lexicon import EditorLexicon

REWRITE, QUICK_FIX = types.CodeActionKind.RefactorRewrite, types.CodeActionKind.QuickFix
_OFFERED = 9  # each has a digit to choose it by


class Replacement(NamedTuple):
    """An edit to a document, and the new words without their markup."""

    start: int
    end: int
    source: str
    words: str


def replacements(document: Document, cursor: Cursor, lexicon: EditorLexicon) -> list[Replacement]:
    """The substitutes that can be put in without harm to the markup, best first."""
    spelling = spelling_near(document, document.focus, cursor.text, lexicon)
    for start, end in cursor.targets(lexicon):
        result = lexicon.substitute(
            cursor.text, start=start, end=end, n=_OFFERED, spelling=spelling
        )
        if found := [
            Replacement(*placed, each.replacement)
            for each in result.substitutes
            if (placed := cursor.placed(each.start, each.end, each.replacement))
        ]:
            return found
    return []


def is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    """Kinds are a hierarchy: a request for "refactor" includes "refactor.rewrite"."""
    return not context.only or any(
        not wanted or kind == wanted or kind.startswith(wanted + ".") for wanted in context.only
    )


def code_actions(
    document: Document,
    found: list[Replacement],
    fixes: Mapping[Replacement, types.Diagnostic],
    *,
    lazily: bool,
) -> Iterator[types.CodeAction]:
    """Those that act on a hint come first."""
    for each in dict.fromkeys([*fixes, *found]):
        action = types.CodeAction(f"Replace with “{each.words}”", kind=REWRITE)
        if each in fixes:
            action.kind, action.diagnostics, action.is_preferred = QUICK_FIX, [fixes[each]], True
        if lazily:
            action.data = [document.uri, document.revision, each.start, each.end, each.source]
        else:
            action.edit = _edit(document, each.start, each.end, each.source)
        yield action


def resolved(action: types.CodeAction, documents: Mapping[str, Document]) -> types.CodeAction:
    """Give an action its edit, unless the document has changed since the action was offered."""
    match action.data:
        case [str(uri), int(revision), int(start), int(end), str(source)]:
            document = documents.get(uri)
            if not document or document.revision != revision:
                raise JsonRpcContentModified("The text has changed. Ask for substitutes again.")
            action.edit = _edit(document, start, end, source)
        case _ if not action.edit:
            raise JsonRpcInvalidParams("This code action is not one that lexdb offered.")
    return action


def _edit(document: Document, start: int, end: int, source: str) -> types.WorkspaceEdit:
    edit = types.TextEdit(document.positions.range(start, end), source)
    return types.WorkspaceEdit(changes={document.uri: [edit]})
