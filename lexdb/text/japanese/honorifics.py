"""The special verbs of respect and of humility, which say how the speaker stands to the subject."""

# Each is written as the analyser's lemma, or as the dictionaries list the phrase.
_RESPECTFUL = frozenset(
    """
    いらっしゃる 仰る 仰有る 仰せられる なさる 召し上がる 召す 召される 下さる
    ご覧になる おいでになる
    """.split()  # noqa: SIM905
)
_HUMBLE = frozenset(
    """
    伺う 申す 申し上げる 存じる 存じ上げる 差し上げる 頂く 頂戴する 賜る 承る 参る 参上する 致す
    お目にかかる 拝見する 拝借する 拝読する 拝聴する 拝受する 拝察する
    """.split()  # noqa: SIM905
)


def adds_deference(target: str | None, substitute: str) -> bool:
    """Whether the substitute honours or humbles its subject, where the target does not."""
    return any(substitute in verbs and target not in verbs for verbs in (_RESPECTFUL, _HUMBLE))
