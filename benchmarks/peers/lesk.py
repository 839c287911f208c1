"""The peer for senses: NLTK's Lesk, on the WordNet 3.0 of Debian's wordnet-base.

Reads JSON Lines from a file. Each has a `text`, and `words` as lists of an offset, a word and a
part of speech or null. Prints a list of sense keys for each line. It imports nothing from lexdb.
"""

import io
import json
import sys
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.tokenize import PunktSentenceTokenizer, wordpunct_tokenize
from nltk.wsd import lesk

WORDNET = "/usr/share/wordnet"
_LEXICOGRAPHER_FILES = 45


class DebianWordNet(WordNetCorpusReader):
    """The package lacks two files that NLTK opens, and Lesk needs neither."""

    def open(self, file: str) -> io.TextIOBase:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} file{n} 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """This would read index.sense, to map another version's synsets."""


def keys(wordnet: DebianWordNet, text: str, words: list[list]) -> Iterator[str | None]:
    """The context of a word is its sentence."""
    spans = list(PunktSentenceTokenizer().span_tokenize(text))
    starts = [start for start, _ in spans]
    sentences = [wordpunct_tokenize(text[start:end].lower()) for start, end in spans]
    for at, word, pos in words:
        # The `pos` of `lesk` itself would pass over the adjectives that are satellites.
        synsets = wordnet.synsets(word, pos)
        if synset := lesk(sentences[bisect_right(starts, at) - 1], word, synsets=synsets):
            lemmas = synset.lemmas()
            yield next((own for own in lemmas if own.name().lower() == word), lemmas[0]).key()
        else:
            yield None


def main(path: Path) -> None:
    warnings.filterwarnings("ignore", "The multilingual functions")
    nltk.data.path.append(WORDNET)
    wordnet = DebianWordNet(WORDNET, None)
    for line in path.read_text(encoding="utf-8").splitlines():
        print(json.dumps(list(keys(wordnet, **json.loads(line)))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
