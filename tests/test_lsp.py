"""`lexdb lsp`, as pygls's client and Neovim use it."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from pathlib import Path

import pytest
from lsp_client import COMMAND, editing
from lsprotocol import types
from pygls.exceptions import JsonRpcException

import lexdb

GUIDE = (Path(__file__).parents[1] / "docs/editors.md").read_text(encoding="utf-8")
HINTS = types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
BRIGHT = "He was a bright boy."
INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}


@pytest.fixture(scope="module", autouse=True)
def unpacked():
    return [lexdb.open(lang=code).path for code in ("en", "ja")]


def in_loop(test):
    """Run it on a thread of its own, since Playwright may have a loop on this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 60)).result()

    return run


async def outcomes(buffer, word, **options):
    return [buffer.after(action) for action in await buffer.actions(word, **options)]


@in_loop
async def test_code_actions_and_hover(starter):
    async with editing("--stdio") as editor:
        best = starter.substitute(BRIGHT, "bright", n=9).substitutes
        assert await outcomes(editor.open(BRIGHT), "bright") == [s.apply(BRIGHT) for s in best]

        for end in ("\n", "\r\n", "\r"):
            buffer = editor.open(f"One.{end}{end}😀\f😀 He was a{end}**bright** boy.{end}")
            wanted = buffer.text.replace(f"a{end}**bright", f"an{end}**intelligent")
            assert wanted in await outcomes(buffer, "bright")
            assert wanted in await outcomes(buffer, "** boy")  # just after the word

        buffer = editor.open("They arrived at the station.", "plaintext")
        assert "They reached the station." in await outcomes(buffer, "arrived")
        assert await buffer.actions("arrived", only=["refactor"])
        assert not await buffer.actions("arrived", only=["source"])
        buffer = editor.open("They gave up the plan.")
        assert "They abandoned the plan." in await outcomes(buffer, "gave up", selected=True)
        buffer = editor.open("The colour of my neighbour's theatre.\n\nThey arrange a party.")
        assert any("organise" in text for text in await outcomes(buffer, "arrange"))

        buffer = editor.open(f"{BRIGHT}\n\n😀彼は車を買った。\n")
        assert f"{BRIGHT}\n\n😀彼は車を購入した。\n" in await outcomes(buffer, "買")
        assert (await buffer.hover("買")).contents.value.startswith("買う (verb)\nSense: ")
        shown = await buffer.hover("right")
        assert buffer.span(shown.range) == [9, 15]
        assert re.search(r"Sense: .*\nSynonyms: smart.*\nModifies: ", shown.contents.value, re.S)

        buffer = editor.open(
            "---\ntitle: a large car\n---\n\nA `big` dog, [here](/small).\n\n```\nquick fox\n```\n"
        )
        for word in ("large", "big", "small", "quick", "```\n"):
            assert (list(await buffer.actions(word)), await buffer.hover(word)) == ([], None)
        assert await buffer.actions("dog")
        buffer.edit(buffer.text.index("```"), buffer.text.index("quick"), "😀 A ")
        assert any("😀 A fast fox" in text for text in await outcomes(buffer, "quick"))
        buffer.text = f"\ud83d {BRIGHT}"
        buffer.send(types.TextDocumentContentChangeWholeDocument(buffer.text))
        assert "\ud83d He was a clever boy." in await outcomes(buffer, "bright")

        message = (
            "Fix a big problem\n\nThanks-to: a kind\n friend\n#a small note\n"
            f"# {'-' * 24} >8 {'-' * 24}\n\nA quick fox.\n"
        )
        for kind in (("gitcommit", "message"), ("text", "COMMIT_EDITMSG")):
            buffer = editor.open(message, *kind)
            offered = [w for w in ("big", "kind", "small", "quick") if await buffer.actions(w)]
            assert offered == ["big"]

        editor.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))
        assert not await buffer.actions("big")
        assert editor.notices[HINTS].empty()
    assert (editor.status, editor.errors) == (0, "")


@in_loop
async def test_lazy_edits_in_utf_8_from_a_users_database(small_db):
    able = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=["utf-8", "utf-16"]),
        text_document=types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
            code_action=types.CodeActionClientCapabilities(
                data_support=True, resolve_support=types.ClientCodeActionResolveOptions(["edit"])
            ),
        ),
    )
    async with editing("--db", small_db, capabilities=able) as editor:
        assert editor.encoding == "utf-8"
        buffer = editor.open(text := f"😀 Café. {BRIGHT}")
        action = (await buffer.actions("bright"))[0]
        assert action.edit is None
        best = lexdb.open(small_db).substitute(text, "bright").substitutes[0]
        assert buffer.after(await editor.code_action_resolve_async(action)) == best.apply(text)
        assert "\n- **Definition:** " in (await buffer.hover("bright")).contents.value
        buffer.edit(0, 0, "Well. ")
        with pytest.raises(JsonRpcException, match="has changed") as refusal:
            await editor.code_action_resolve_async(action)
        assert refusal.value.code == types.LSPErrorCodes.ContentModified
    assert (editor.status, editor.errors) == (0, "")


@in_loop
async def test_hints():
    async def marked():
        found = await editor.notice(HINTS)
        assert found.version == buffer.version
        return [(h.code, buffer.text[slice(*buffer.span(h.range))]) for h in found.diagnostics]

    async with editing("--repeats", options={"plainer": True}) as editor:
        buffer = editor.open("😀 She purchased food.\r\nThe dog saw the `dog` and two dogs.\r\n")
        assert await marked() == [("plainer", "purchased"), ("repeat", "dogs")]
        (fix,) = await buffer.actions("purchased", only=["quickfix"])
        assert "She bought food." in buffer.after(fix)
        buffer.edit(0, 0, "Well. ")
        assert not await buffer.actions("purchased", only=["quickfix"])
        at = buffer.text.index("dogs")
        buffer.edit(at, at + 3, "cat")
        while (found := await editor.notice(HINTS)).version != buffer.version:
            pass
        assert [hint.code for hint in found.diagnostics] == ["plainer"]
        settings = types.DidChangeConfigurationParams({"lexdb": {"plainer": False}})
        editor.workspace_did_change_configuration(settings)
        assert await marked() == []


@in_loop
async def test_unpacking_reports_progress_and_does_not_block(tmp_path, unpacked):
    able = types.ClientCapabilities(window=types.WindowClientCapabilities(work_done_progress=True))
    env = os.environ | {"LEXDB_DATA_DIR": str(tmp_path)}
    async with editing(capabilities=able, env=env) as editor:
        buffer = editor.open(BRIGHT)
        assert not await buffer.actions("bright")
        assert "Unpacking the English" in (await buffer.hover("bright")).contents.value
        # The unpacking process has yet to start up, and will find its work done.
        (tmp_path / unpacked[0].parent.name).mkdir(exist_ok=True)
        (tmp_path / unpacked[0].parent.name / "en.db").symlink_to(unpacked[0])
        assert (await editor.notice(types.PROGRESS)).value["kind"] == "begin"
        while (last := (await editor.notice(types.PROGRESS)).value)["kind"] == "report":
            pass
        assert last == {"kind": "end", "message": "Ready"}
        assert await buffer.actions("bright")


@in_loop
async def test_a_failure_to_unpack_is_shown(tmp_path):
    (tmp_path / "file").touch()
    async with editing(env=os.environ | {"LEXDB_DATA_DIR": str(tmp_path / "file")}) as editor:
        buffer = editor.open(BRIGHT)
        began, failed = [await editor.notice(types.WINDOW_SHOW_MESSAGE) for _ in range(2)]
        assert "Unpacking" in began.message
        assert "Set LEXDB_DATA_DIR" in failed.message
        assert "Set LEXDB_DATA_DIR" in (await buffer.hover("bright")).contents.value


def framed(*messages):
    bodies = (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages)
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def test_requests_out_of_turn_or_malformed_are_refused():
    stop, hover = {"id": 2, "method": "shutdown"}, {"id": 3, "method": "textDocument/hover"}
    sent = framed(stop, INITIALIZE, hover, stop, stop, {"method": "exit"})
    done = subprocess.run(COMMAND, input=sent, capture_output=True, timeout=60)
    before, *bodies = re.split(rb"Content-Length: \d+\r\n.*\r\n\r\n", done.stdout)
    replies = [reply for reply in map(json.loads, bodies) if "id" in reply]
    codes = [reply.get("error", {}).get("code") for reply in replies]
    assert (before, codes, done.returncode) == (b"", [-32002, None, -32602, None, -32600], 0)


@pytest.mark.parametrize(("ending", "status"), [("exit", 1), ("close", 0), ("signal", 143)])
def test_it_ends_quietly(ending, status):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, bufsize=0, **pipes) as server:
        server.stdin.write(framed(INITIALIZE))
        assert server.stdout.readline().startswith(b"Content-Length")
        if ending == "exit":
            server.stdin.write(framed({"method": "exit"}))
        elif ending == "close":
            server.stdin.write(framed(INITIALIZE)[:-5])
            server.stdin.close()
        else:
            server.send_signal(signal.SIGTERM)
        assert (server.wait(60), server.stderr.read()) == (status, b"")


@pytest.mark.parametrize("option", [["--db", "missing.db"], ["--lang", "de"]])
def test_a_bad_option_gets_one_line(option):
    done = subprocess.run([*COMMAND, *option], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch("Error: .*\n", done.stderr)


def test_other_commands_do_not_import_pygls():
    script = "import sys, lexdb.cli.app as a; a.application(); print('pygls' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


NEOVIM_USER = """
local function wait(done) assert(vim.wait(60000, done, 20), "timed out") end
local function press(keys) vim.api.nvim_feedkeys(keys, "x", true) end
wait(function()
  local _, client = next((vim.lsp.get_clients or vim.lsp.buf_get_clients)())
  return client and client.initialized
end)
local function replace(word, wanted)
  local tick = vim.b.changedtick
  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if options.format_item(item):find(wanted, 1, true) then return choose(item) end
    end
  end
  vim.fn.search(word)
  press("gra")
  wait(function() return vim.b.changedtick ~= tick end)
end
press("ggI😀 Well. \\27")
replace("bright", "an intelligent")
replace("買", "購入した")
vim.cmd("write")
vim.fn.search("boy")
press("K")
wait(function() return #vim.api.nvim_list_wins() > 1 end)
local shown = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
vim.fn.writefile(vim.api.nvim_buf_get_lines(shown, 0, -1, false), "hover.txt")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim: apt-get install neovim")
def test_neovim_with_the_guides_lines(tmp_path):
    new, old = re.findall(r"```lua\n(.*?)```", GUIDE, re.S)
    files = {
        "init.lua": f"if vim.fn.has('nvim-0.11') == 1 then\n{new}else\n{old}end",
        "user.lua": f"local ok, why = pcall(function()\n{NEOVIM_USER}end)\n"
        "if not ok then print(why) end\nvim.cmd(ok and 'qall!' or 'cquit')",
        "draft.md": f"😀 {BRIGHT}\r\n\r\n😀彼は車を買った。\r\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    env = os.environ | {
        f"XDG_{k}_HOME": str(tmp_path) for k in ("CONFIG", "CACHE", "STATE", "DATA")
    }
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    start = "autocmd VimEnter * ++nested luafile user.lua"
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", start, "draft.md"]
    subprocess.run(
        command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, check=True, timeout=120
    )
    wanted = "😀 Well. 😀 He was an intelligent boy.\r\n\r\n😀彼は車を購入した。\r\n"
    assert (tmp_path / "draft.md").read_bytes().decode() == wanted
    assert "Synonyms" in (tmp_path / "hover.txt").read_text(encoding="utf-8")
