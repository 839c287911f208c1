"""Who may run lexdb's canned queries. Datasette does not ask what a canned query reads."""

import re
from typing import Any

from lexdb import queries
from lexdb.integrations.sql import functions_in
from lexdb.web.metadata import canned_queries
from lexdb.web.site import Site

# The views that show what a function's answers rest on.
_BEHIND_FUNCTIONS = {
    "substitute": ("synonyms", "word_senses"),
    "examples": ("descriptor_rankings", "descriptors_by_sense", "word_senses"),
}


def _views_behind(sql: str) -> set[str]:
    named = queries.statements("views").keys() & re.findall(r"\w+", sql)
    return named.union(*(_BEHIND_FUNCTIONS.get(name, ()) for name in functions_in(sql)))


async def may_view_query(site: Site, actor: Any, database: str, name: str) -> bool | None:
    """False if one of lexdb's queries draws on a view that the visitor may not see.

    Otherwise it is None, which leaves the decision to Datasette. That is so too if the site's owner
    has given the query a rule or SQL of their own.
    """
    ours = canned_queries().get(name)
    served = await site.datasette.get_canned_query(database, name, actor)
    if not ours or not served or served["sql"] != ours["sql"] or "allow" in served:
        return None
    return None if await site.may_view(actor, database, *_views_behind(ours["sql"])) else False
