"""Ask Datasette whether a visitor may see a database or its tables.

One check of a table takes longer than a query for substitutes. By Datasette's own rules, the answer
depends only on the visitor and the owner's metadata, so it is kept while that metadata stays the
same. Another plugin's rules may depend on anything, so nothing is kept if there are any.
"""

from copy import deepcopy
from typing import Any

from datasette import Forbidden

_KEPT_ANSWERS = 10_000  # set by eye
_STEADY_PLUGINS = {"datasette.default_permissions", "lexdb.web.plugin"}


def _has_other_rules() -> bool:
    """Whether another plugin has a say in permissions, by itself or through metadata."""
    from datasette.plugins import pm  # Importing it loads every plugin, and so this module.

    hooks = (pm.hook.permission_allowed, pm.hook.get_metadata)
    modules = {each.function.__module__ for hook in hooks for each in hook.get_hookimpls()}
    return not modules <= _STEADY_PLUGINS


class Viewing:
    def __init__(self, datasette: Any) -> None:
        self._datasette = datasette
        self._metadata: object = None  # that the kept answers rest on
        self._kept: dict[tuple[str, ...], bool] = {}

    async def may_view(self, actor: Any, name: str, *tables: str) -> bool:
        """Whether a visitor may see all the given tables, or the database if none is given."""
        if _has_other_rules():
            return await self._check(actor, name, tables)
        # Datasette has no public way to read the owner's metadata without merging the plugins'.
        metadata = self._datasette._metadata_local
        if metadata != self._metadata or len(self._kept) >= _KEPT_ANSWERS:
            self._metadata, self._kept = deepcopy(metadata), {}
        kept, key = self._kept, (repr(actor), name, *tables)
        if key not in kept:
            kept[key] = await self._check(actor, name, tables)
        return kept[key]

    async def _check(self, actor: Any, name: str, tables: tuple[str, ...]) -> bool:
        """As in Datasette, a table's own rule is first, then its database's, then the site's."""
        general = [("view-database", name), "view-instance"]
        try:
            for specific in [[("view-table", (name, table))] for table in tables] or [[]]:
                await self._datasette.ensure_permissions(actor, [*specific, *general])
        except Forbidden:
            return False
        return True
