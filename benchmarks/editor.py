"""Time `lexdb lsp` from an edit to the answer of the next request, in files of 1 MB.

    python -m benchmarks.editor [FILE.md]

The files are made by repeating FILE.md, or else lexdb's manual. Each request is about another word,
and each time includes the client's own work. "Processor" is the server's mean processor time,
which other load on the machine changes less.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from pathlib import Path

import psutil
from lsprotocol import types

from lexdb.text import markup
from tests.lsp_client import editing

SIZE = 1_000_000  # in bytes
ROUNDS = 40
SETTLING = 5  # the seconds between opening a file and the first edit
JAPANESE = (
    "彼は駅の近くで美しい花を買った。会議では新しい計画について詳しく説明した。"
    "この問題を解決する方法を考えている。子供たちは静かな公園で楽しく遊んだ。\n\n"
)
WORD = re.compile(r"(?<= )[a-z]{5,}(?= )|(?<=[ぁ-ん])[一-鿿]")


def repeated(text):
    return (text * (SIZE // len(text.encode()) + 1)).encode()[:SIZE].decode(errors="ignore")


def cases(source):
    """Each has a name, a text, the shares of it at which to edit and to ask, and what is typed."""
    pieces = markup.pieces([source], "markdown")
    prose = [each.text for piece in pieces for each in piece.prose if not any(each.locked)]
    markdown = repeated("😀 " + source)
    yield "Markdown, in the middle", markdown, 0.5, 0.5, " "
    yield "Markdown, at the end", markdown, 0.97, 0.97, " "
    yield "Edit at the top, ask at the end", markdown, 0, 0.97, " "
    yield "Open a fence, ask below it", markdown, 0.5, 0.51, "\n```\n"
    yield "Open a fence at the top, ask at the end", markdown, 0, 0.97, "\n```\n"
    yield "One paragraph", repeated("\n".join(prose) + "\n"), 0.5, 0.5, " "
    yield "One line, with emoji", repeated("😀 " + " ".join(prose) + " "), 0.97, 0.97, " "
    yield "One list", repeated("".join(f"- {text}\n" for text in prose)), 0.5, 0.5, " "
    yield "Japanese", repeated(JAPANESE), 0.5, 0.5, "、"
    yield "Japanese, one line", repeated(JAPANESE.strip()), 0.97, 0.97, "、"


def processor_seconds(server):
    return sum(server.cpu_times()[:2])


async def timed(server, buffer, ask, edit_share, ask_share, typed, chance):
    """The milliseconds of an edit and a request, those of the server, and whether it answered."""
    text, shift = buffer.text, chance.randrange(8_000)
    at, asked = (
        WORD.search(text, int(share * len(text)) + shift).start()
        for share in (edit_share, ask_share)
    )
    change = types.TextDocumentContentChangePartial(buffer.range(at, at), typed)
    buffer.text = text[:at] + typed + text[at:]
    where = buffer.range(*[asked + len(typed)] * 2)
    used, began = processor_seconds(server), time.perf_counter()
    buffer.send(change)
    answer = await ask(buffer, where)
    elapsed, used = time.perf_counter() - began, processor_seconds(server) - used
    buffer.edit(at, at + len(typed), "")
    await asyncio.sleep(0.02)
    return 1000 * elapsed, 1000 * used, bool(answer)


async def main(source):
    requests = {
        "actions": lambda buffer, where: buffer.actions_in(where),
        "hover": lambda buffer, where: buffer.hover_at(where.start),
    }
    print("| Case | Request | Median, ms | 90th percentile | Slowest | Processor | Answered |")
    print("|---|---|---|---|---|---|---|")
    chance = random.Random(0)
    async with editing() as editor:
        (server,) = psutil.Process().children()
        for name, text, *how in cases(source):
            buffer = editor.open(text)
            await asyncio.sleep(SETTLING)
            for request, ask in requests.items():
                rounds = [await timed(server, buffer, ask, *how, chance) for _ in range(ROUNDS)]
                times, used, answered = zip(*rounds, strict=True)
                figures = (
                    statistics.median(times),
                    statistics.quantiles(times, n=10)[-1],
                    max(times),
                    statistics.mean(used),
                )
                cells = name, request, *(f"{each:.1f}" for each in figures), str(sum(answered))
                print(f"| {' | '.join(cells)} |", flush=True)
            editor.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))


if __name__ == "__main__":
    paths = map(Path, sys.argv[1:]) if sys.argv[1:] else Path(__file__).parents[1].glob("docs/*.md")
    asyncio.run(main("\n".join(path.read_text(encoding="utf-8") for path in sorted(paths))))
