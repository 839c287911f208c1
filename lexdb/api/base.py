"""What every group of `Lexicon`'s methods needs: the database that should answer a query."""

import logging
import os
from pathlib import Path
from typing import Any, Protocol, TypeVar

from lexdb import limits
from lexdb.api.session import OPENING, Engine, Session, shared_session, starter_path
from lexdb.storage import starters
from lexdb.text.languages import MODULES, code_of_script, language

_NAMED = ""  # the key of a named database's session. A starter's key is its language.


class BaseLexicon:
    """Holds the session of the database that was named, or else one for each starter in use."""

    def __init__(self, path: str | os.PathLike[str] | None, lang: str | None) -> None:
        self._lang = language(lang).code if lang else None
        self._sessions = {_NAMED: Session(Path(path))} if path else {}
        # These are absolute. Only a copy that was unpickled has the starters' here.
        self._paths = {_NAMED: str(Path(path).resolve())} if path else {}

    def __getstate__(self) -> dict[str, Any]:
        """Only where the databases are, so that a pickle is the same before and after queries."""
        paths = self._paths or {
            code: str(starters.unpacked_path(code).resolve()) for code in MODULES
        }
        return vars(self) | {"_sessions": {}, "_paths": paths}

    @property
    def _named(self) -> Session | None:
        return self._opened(_NAMED) if _NAMED in self._paths else None

    def _session(self, query: str = "") -> Session:
        """The session that answers a query. Its script picks the starter, if nothing else does."""
        return self._named or self._opened(self._lang or code_of_script(query))

    def _opened(self, key: str) -> Session:
        if key not in self._sessions:
            with OPENING:
                if key not in self._sessions:
                    self._sessions[key] = self._open(key)
        return self._sessions[key]

    def _open(self, key: str) -> Session:
        """A copy opens its original's file. A starter that is not there is unpacked as usual."""
        if key not in self._paths:
            return Session(starter_path(key))
        path = Path(self._paths[key])
        return shared_session(
            path if key == _NAMED or starters.is_whole(path) else starter_path(key)
        )

    def _checked_session(self, n: int, *words: str) -> Session:
        """The session for some words, once they and the number of results are within the limits."""
        limits.check_count(n)
        for word in words:
            limits.check_text(word)
        return self._session("".join(words))


class _HasNote(Protocol):
    note: str | None


_Result = TypeVar("_Result", bound=_HasNote)


def with_notice(engine: Engine, result: _Result) -> _Result:
    """If the database is waiting for a refresh, say so in the result's note."""
    result.note = engine.notice or result.note
    return result


def log_notice(engine: Engine) -> None:
    """If the database is waiting for a refresh, log a warning. This is for results with no note."""
    if engine.notice:
        logging.getLogger("lexdb").warning(engine.notice)
