"""The language server: what it offers, and how it answers each message."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from lexdb.errors import LexdbError
from lexdb.lsp import actions
from lexdb.lsp.background import Background
from lexdb.lsp.cursor import Cursor, cursor_in
from lexdb.lsp.documents import Document
from lexdb.lsp.hints import Hinter
from lexdb.lsp.hover import hover
from lexdb.lsp.lexicon import EditorLexicon
from lexdb.lsp.protocol import Protocol
from lexdb.lsp.unpacking import Unpacker

_SETTINGS = ("repeats", "plainer")
_WARMING_CHARACTERS = 200


class Server(LanguageServer):
    def __init__(self, lexicon: EditorLexicon, *, repeats: bool, plainer: bool) -> None:
        super().__init__("lexdb", version("lexdb"), protocol_cls=Protocol)
        self._lexicon = lexicon
        self._documents: dict[str, Document] = {}
        self._warm: set[str | None] = set()
        self._hinter = Hinter(lexicon, repeats=repeats, plainer=plainer)
        self._background = Background(self, self._hinter, self._prepare)
        self._unpacker = Unpacker(self, self._start_again)
        self._is_lazy, self._hover_kind = False, types.MarkupKind.PlainText
        kinds = types.CodeActionOptions([actions.REWRITE, actions.QUICK_FIX], resolve_provider=True)
        self._on(types.INITIALIZE, self._initialize)
        self._on(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._reconfigure)
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._open)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._change)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._close)
        self._on(types.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, kinds)
        self._on(types.CODE_ACTION_RESOLVE, lambda each: actions.resolved(each, self._documents))
        self._on(types.TEXT_DOCUMENT_HOVER, self._hover)

    def _on(self, method: str, handler: Callable[[Any], Any], options: object = None) -> None:
        def handle(params: Any) -> Any:
            try:
                return handler(params)
            except LexdbError as error:
                raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None

        self.feature(method, options)(handle)

    def _initialize(self, params: types.InitializeParams) -> None:
        able = params.capabilities.text_document or types.TextDocumentClientCapabilities()
        if able.code_action and able.code_action.data_support and able.code_action.resolve_support:
            self._is_lazy = "edit" in able.code_action.resolve_support.properties
        if able.hover and able.hover.content_format:
            self._hover_kind = able.hover.content_format[0]
        self._configure(params.initialization_options)

    def _reconfigure(self, params: types.DidChangeConfigurationParams) -> None:
        self._configure(params.settings)
        self._start_again()

    def _configure(self, settings: object) -> None:
        """Settings may stand alone or under "lexdb". Other servers' settings may be among them."""
        if isinstance(settings, dict) and isinstance(own := settings.get("lexdb", settings), dict):
            for name in own.keys() & _SETTINGS:
                if isinstance(own[name], bool):
                    setattr(self._hinter, name, own[name])
                else:
                    message = f"lexdb: Set “{name}” to true or false."
                    self.window_show_message(
                        types.ShowMessageParams(types.MessageType.Warning, message)
                    )

    def _start_again(self) -> None:
        for document in self._documents.values():
            self._background.start(document, pause=0)

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        document = Document(params.text_document, encoding)
        self._documents[document.uri] = document
        self._background.start(document, pause=0)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._documents.get(params.text_document.uri):
            document.change(params)
            self._background.start(document)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._documents.pop(params.text_document.uri, None)
        self._background.forget(params.text_document.uri)

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        document = self._documents.get(params.text_document.uri)
        cursor = document and self._cursor(document, params.range)
        if not document or not cursor or self._delay(cursor.text):
            return []
        found, fixes = [], {}
        if actions.is_wanted(actions.REWRITE, params.context):
            found = actions.replacements(document, cursor, self._lexicon)
        if actions.is_wanted(actions.QUICK_FIX, params.context):
            fixes = self._background.fixes(document, document.focus)
        return list(actions.code_actions(document, found, fixes, lazily=self._is_lazy))

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._documents.get(params.text_document.uri)
        cursor = document and self._cursor(document, types.Range(params.position, params.position))
        if not document or not cursor:
            return None
        if delay := self._delay(cursor.text):
            return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, delay))
        return hover(document, cursor, self._lexicon, self._hover_kind)

    def _cursor(self, document: Document, where: types.Range) -> Cursor | None:
        span = document.span(where)
        self._background.follow(document)
        return cursor_in(document, *span)

    def _delay(self, text: str) -> str | None:
        """Why there can be no answer for a text yet, if its starter has to be unpacked first."""
        code = self._lexicon.missing_starter(text)
        return code and self._unpacker.start(code)

    def _prepare(self, text: str) -> bool:
        """A database's first query takes a second, so one is made before the writer asks."""
        if self._delay(text):
            return False
        starter, lexicon = self._lexicon.starter_for(text), self._lexicon.keeping_to(text)
        if starter not in self._warm and lexicon.suggest(text[:_WARMING_CHARACTERS]):
            self._warm.add(starter)
        return True
