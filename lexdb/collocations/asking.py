"""The parameters of a Datamuse query, and the checks on them. This needs no NumPy."""

from collections.abc import Mapping, Sequence

from lexdb import limits
from lexdb.errors import QueryError

Asked = list[tuple[str, str]]  # a name may come more than once

HINTS = ("topics", "lc", "rc")  # With a constraint, these only change the order.
_RELATED = ("syn", "ant", "spc", "gen", "com", "par", "trg", "jjb", "jja", "bga", "bgb")
_CONSTRAINTS = ("ml", "sp", *(f"rel_{code}" for code in _RELATED))
_FLAGS = "dpf"
_ABOUT_SOUND = ("sl", "rel_rhy", "rel_nry", "rel_hom", "rel_cns", "ipa")
_FLAGS_ABOUT_SOUND = "sr"
_NO_SOUND = "is not supported: it is about sound, and lexdb has no pronunciations."
_MOST_TOPICS = 5  # as in Datamuse
_MOST_PARAMETERS = 10  # set by eye


def checked(relations: Mapping[str, str | Sequence[str]], flags: str, echo: str | None) -> Asked:
    """Each name with each of its values, if the query can be answered."""
    asked = [
        (name, value)
        for name, given in relations.items()
        for value in (given if isinstance(given, list | tuple) else [given])
    ]
    names, known = [name for name, _ in asked], (*_CONSTRAINTS, *HINTS)
    choices = f"Use one or more of: {', '.join(known)}."
    for name, value in asked:
        if name in _ABOUT_SOUND:
            raise QueryError(f"{name!r} {_NO_SOUND}")
        if name not in known:
            raise QueryError(f"{name!r} is not supported. {choices}")
        limits.check_text(value)
        if names.count(name) > 1 and not name.startswith("rel_"):
            raise QueryError(f"Give {name} only once.")
        if name == "topics" and len(topic_words(str(value))) > _MOST_TOPICS:
            raise QueryError(f"Give at most {_MOST_TOPICS} topics.")
    _check_flags(flags)
    if not asked:
        raise QueryError(choices)
    if len(asked) > _MOST_PARAMETERS:
        raise QueryError(f"Give at most {_MOST_PARAMETERS} constraints and hints.")
    if echo is not None and echo not in names:
        raise QueryError(f"Give qe as the name of another parameter, such as qe={names[0]}.")
    return [(name, str(value).strip()) for name, value in asked]


def _check_flags(flags: str) -> None:
    limits.check_text(flags, "md")
    for flag in flags:
        if flag in _FLAGS_ABOUT_SOUND:
            raise QueryError(f"'md={flag}' {_NO_SOUND}")
        if flag not in _FLAGS:
            raise QueryError(
                "Give md as letters from d (definitions), p (parts of speech) and f (frequency)."
            )


def topic_words(text: str) -> list[str]:
    return text.replace(",", " ").replace("、", " ").split()
