"""Lock direct quotations, which are somebody's exact words."""

import re

from lexdb.text.markup.draft import lock
from lexdb.text.markup.lines import ends_sentence
from lexdb.text.markup.prose import UNSPACED, Prose

_CLOSERS = {
    **{'"': '"”', "“": '”"', "„": "“”", "＂": "＂", "'": "'’", "‘": "’'", "‚": "‘’"},
    **{"«": "»", "»": "«", "‹": "›", "「": "」", "『": "』", "〝": "〟〞", "｢": "｣"},
}
_MARK = re.compile(f"[{''.join(_CLOSERS)}{''.join(_CLOSERS.values())}]")
_SINGLE = "'‘’"
_LETTER = rf"[^\W_{UNSPACED}]"
# An apostrophe is inside a word, or stands for the start of one.
_APOSTROPHE = re.compile(
    rf"(?<={_LETTER}).{_LETTER}|(?<!\S).(?:\d\ds?|em|tis|twas|till?|cause|bout|n)\b"
)
_OPENING = re.compile(r"""(?:(?<![^\s(\[{/=*_"'“‘])|(?<=[—–:,-])(?=.\w)).[^\s,;:)]""")
_AFTER_UNSPACED = re.compile(rf"(?<=[{UNSPACED}、。]).")
_CLOSING = re.compile(rf"(?<=\S).(?![\w{UNSPACED}])")
# In "'the dogs' bowls'", the mark after "dogs" closes nothing, as a later mark shows.
_POSSESSIVE = re.compile(r"(?:(?<=s)|(?<=in))['’]\s(?:[^'‘’]|(?<=\w)['’](?=\w))*+(?<=\S)['’](?!\w)")


class Quotations:
    """Follows quotation marks through a text, one paragraph after another.

    A quotation that is still open at the end of its paragraph is locked to there. The paragraphs
    after it are in doubt, and are locked only if a closing mark turns up.
    """

    def __init__(self) -> None:
        self._opener = ""
        self._depth = 0
        self.in_doubt: list[Prose] = []

    def give_up(self) -> None:
        """Take it that the open quotation ended with its own paragraph."""
        self._opener, self._depth, self.in_doubt = "", 0, []

    def lock(self, prose: Prose, *, continues: bool) -> None:
        text, start = prose.text, 0
        if self._opener and (self.in_doubt or not continues):
            self.in_doubt.append(prose)
        for found in _MARK.finditer(text):
            mark, at = found[0], found.start()
            if mark in _SINGLE and _APOSTROPHE.match(text, at):
                continue
            if self._opener and self._closes(text, at):
                self._depth -= 1
                if not self._depth:
                    for earlier in self.in_doubt[:-1]:
                        lock(earlier, 0, len(earlier.text))
                    lock(prose, start, at + 1)
                    self.give_up()
            elif not _opens(text, at):
                continue
            elif not self._opener or (self.in_doubt and self._is_replaced_by(mark)):
                self.give_up()
                self._opener, self._depth, start = mark, 1, at
            elif mark == self._opener and at and not ends_sentence(text[max(at - 8, 0) : at]):
                self._depth += 1
        if self._opener and not self.in_doubt:
            lock(prose, start, len(text))
        elif self._opener:
            self._lock_inner(prose)

    def _closes(self, text: str, at: int) -> bool:
        mark = text[at]
        if mark not in _CLOSERS[self._opener]:
            return False
        if mark in _SINGLE:
            if self.in_doubt and text[at - 1 : at].isalnum():
                return False
            return not (_OPENING.match(text, at) or _POSSESSIVE.match(text, at))
        return mark != '"' or not _OPENING.match(text, at)

    def _is_replaced_by(self, mark: str) -> bool:
        """A long quotation opens again in each paragraph, and a single mark is often a slip."""
        return mark == self._opener or (self._opener in _SINGLE and mark in _SINGLE)

    def _lock_inner(self, prose: Prose) -> None:
        """Quotations with other marks are locked whatever becomes of the one that is in doubt."""
        Quotations().lock(prose, continues=False)


def _opens(text: str, at: int) -> bool:
    mark = text[at]
    if mark in "'»":
        return bool(_OPENING.match(text, at) or _AFTER_UNSPACED.match(text, at))
    if mark == '"':
        return not _CLOSING.match(text, at) or bool(_OPENING.match(text, at))
    return mark in _CLOSERS
