"""An editor for tests and benchmarks: pygls's client, speaking to a real `lexdb lsp`."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from itertools import count

from lsprotocol import types
from pygls.lsp.client import LanguageClient

COMMAND = [sys.executable, "-m", "lexdb", "lsp"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_END = re.compile(r"\r\n|\r|\n")
NOTICES = (types.PROGRESS, types.WINDOW_SHOW_MESSAGE, types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
NUMBERS = count()


def position(text, offset, encoding="utf-16"):
    lines, (codec, unit) = LINE_END.split(text[:offset]), CODECS[encoding]
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // unit)


def offset(text, where, encoding="utf-16"):
    start = [0, *(end.end() for end in LINE_END.finditer(text))][where.line]
    codec, unit = CODECS[encoding]
    before = text[start:].encode(codec, "surrogatepass")[: where.character * unit]
    return start + len(before.decode(codec, "surrogatepass"))


class Editor(LanguageClient):
    def __init__(self):
        super().__init__("test", "1")
        self.notices = {method: asyncio.Queue() for method in NOTICES}
        self.status = self.errors = self.encoding = None
        for method, queue in self.notices.items():
            self.feature(method)(lambda params, queue=queue: queue.put_nowait(params))
        self.feature(types.WINDOW_WORK_DONE_PROGRESS_CREATE)(lambda params: None)

    async def server_exit(self, server):
        self.status, self.errors = server.returncode, (await server.stderr.read()).decode()

    async def notice(self, method):
        return await asyncio.wait_for(self.notices[method].get(), 120)

    def open(self, text, language="markdown", name="draft.md"):
        return Buffer(self, f"file:///drafts/{next(NUMBERS)}/{name}", language, text)


class Buffer:
    def __init__(self, editor, uri, language, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)
        item = types.TextDocumentItem(uri, language, self.version, text)
        editor.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def range(self, start, end):
        return types.Range(*(position(self.text, at, self.editor.encoding) for at in (start, end)))

    def span(self, where):
        return [offset(self.text, at, self.editor.encoding) for at in (where.start, where.end)]

    def send(self, change):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.editor.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def edit(self, start, end, new):
        self.send(types.TextDocumentContentChangePartial(self.range(start, end), new))
        self.text = self.text[:start] + new + self.text[end:]

    async def actions(self, word, *, selected=False, only=None):
        """The code actions at the start of the last occurrence of a word."""
        start = self.text.rindex(word)
        return await self.actions_in(self.range(start, start + selected * len(word)), only)

    async def actions_in(self, where, only=None):
        params = types.CodeActionParams(self.id, where, types.CodeActionContext([], only))
        return await self.editor.text_document_code_action_async(params)

    async def hover(self, word):
        return await self.hover_at(self.range(*[self.text.rindex(word)] * 2).start)

    async def hover_at(self, where):
        return await self.editor.text_document_hover_async(types.HoverParams(self.id, where))

    def after(self, action):
        """The text that an action would leave."""
        (edit,) = action.edit.changes[self.uri]
        start, end = self.span(edit.range)
        return self.text[:start] + edit.new_text + self.text[end:]


@asynccontextmanager
async def editing(*arguments, capabilities=None, options=None, env=None):
    editor = Editor()
    await editor.start_io(*COMMAND, *map(str, arguments), env=env)
    try:
        params = types.InitializeParams(
            capabilities or types.ClientCapabilities(), initialization_options=options
        )
        editor.encoding = (await editor.initialize_async(params)).capabilities.position_encoding
        editor.initialized(types.InitializedParams())
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()
