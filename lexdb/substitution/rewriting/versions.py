"""Draw distinct versions of many texts, and judge only the words that the draws need."""

import random
from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias

from lexdb.substitution.rewriting.paragraphs import Word
from lexdb.substitution.rewriting.proposals import Choices, applied, chosen

_DRAWS = 12  # the tries for each version that is wanted; fewer miss some of a short text's
_FIRST_SPARES = 3  # the words that are tried at first when a draw has no edit; set by timing

# It yields words, is sent the edits that each could take, and returns the versions of its text.
Drawing: TypeAlias = Generator[list[Word], list[Choices], list[str]]


def drawing(text: str, words: Sequence[Word], rate: float, count: int, seed: str) -> Drawing:
    """Up to `count` versions. The first has the best substitutes.

    A version edits each word with the chance `rate`. If that makes no edit, it makes any one.
    """
    chance, known, versions = random.Random(seed), dict[int, Choices](), dict[str, None]()
    for draw in range(_DRAWS * count if rate else 0):
        taken = [at for at in range(len(words)) if chance.random() < rate]
        spares = sorted(set(range(len(words))).difference(taken), key=lambda _: chance.random())
        most, step = len(words), _FIRST_SPARES
        while True:
            if new := [at for at in taken if at not in known]:
                known.update(zip(new, (yield [words[at] for at in new]), strict=True))
            if (some := [known[at] for at in taken if known[at]][:most]) or not spares:
                break
            taken, spares, most, step = spares[:step], spares[step:], 1, 2 * step
        if not some:
            break
        versions[applied(text, chosen(some, chance if draw else None))] = None
        if len(versions) == count:
            break
    return list(versions)


def drawn_together(
    drawings: Sequence[Drawing], choices_each: Callable[[list[Word]], list[Choices]]
) -> list[list[str]]:
    """The versions that each drawing returns. The words that they ask for are judged together."""
    versions: list[list[str]] = [[] for _ in drawings]
    answers: dict[int, list[Choices] | None] = dict.fromkeys(range(len(drawings)))
    while answers:
        asked = {}
        for at, answer in answers.items():
            try:
                asked[at] = next(drawings[at]) if answer is None else drawings[at].send(answer)
            except StopIteration as done:
                versions[at] = done.value
        found = iter(choices_each([word for words in asked.values() for word in words]))
        answers = {at: [next(found) for _ in words] for at, words in asked.items()}
    return versions
