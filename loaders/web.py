"""Find descriptors on the web, and add them to a database."""

import unicodedata
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from lexdb import limits
from lexdb.errors import InputError, QueryError
from lexdb.loaders import refreshing
from lexdb.loaders.database.writer import writing
from lexdb.loaders.harvest.client import Client
from lexdb.loaders.harvest.mediawiki import MediaWiki
from lexdb.loaders.harvest.searxng import SearXNG
from lexdb.loaders.harvest.steps import Finding, Searcher, harvest_word, store_finding
from lexdb.support.progress import progress


def harvest(
    db: Path | str,
    words: Sequence[str],
    *,
    mediawiki: str | None = None,
    searxng: str | None = None,
    budget: int = 200,
    delay: float = 1.0,
    timeout: float = 30.0,
    contact: str | None = None,
) -> dict[str, int]:
    """Search one service for comparative expressions about some words, and store them.

    No other address is contacted. Give exactly one of `mediawiki` and `searxng`.

    Args:
        db: A database that `lexdb.loaders.init` made.
        words: The words to find descriptors for.
        mediawiki: The address of a wiki's api.php.
        searxng: The address of a SearXNG instance.
        budget: The most requests to make.
        delay: The seconds to wait between requests.
        timeout: The seconds to wait for a reply.
        contact: Your email address or site, for the User-Agent. Wikimedia's sites require it.

    Returns:
        The number of expressions that were found for each word.

    Raises:
        InputError: If the service fails or the budget runs out. What was found is kept, and the
            same call resumes the harvest.

    Example:
        With `wiki` as the address of your own wiki, where a page says "as white as snow":

        >>> from lexdb.loaders.web import harvest
        >>> lexdb.loaders.init("mine.db", empty=True)
        >>> harvest("mine.db", ["snow"], mediawiki=wiki, delay=0)
        {'snow': 1}
    """
    if (mediawiki is None) == (searxng is None):
        raise QueryError("Give one of --mediawiki URL and --searxng URL.")
    for word in words:
        limits.check_text(word)
        if not word.strip():
            raise QueryError("Give a word to harvest, not an empty string.")
    client = Client(mediawiki or searxng or "", budget, delay, timeout, contact)
    service = MediaWiki(client) if mediawiki else SearXNG(client)
    endpoint = service.endpoint
    if not client.url.path.rstrip("/").endswith((".php", endpoint)):
        client.url = client.url.copy_with(path=f"{client.url.path.rstrip('/')}/{endpoint}")
    results: dict[str, list[Finding]] = {
        " ".join(unicodedata.normalize("NFC", w).split()): [] for w in words
    }
    failure = None
    with closing(client.http), progress("Harvesting", len(results)) as show:
        searcher = Searcher(Path(db), service)
        try:
            for done, (word, found) in enumerate(results.items(), 1):
                found.extend(harvest_word(searcher, word))
                show(done)
        except InputError as error:
            failure = error
    with writing(Path(db)) as writer:
        counted = [pair for found in results.values() for pair in found]
        for pair in counted:
            store_finding(writer, searcher.source(writer), pair)
        if not failure:
            finished = [(searcher.source(writer), key) for key in searcher.used]
            writer.db.executemany(
                "DELETE FROM searches WHERE source_id = ? AND phrase = ?", finished
            )
        if counted:
            refreshing.refresh(writer, "web")
    if failure:
        raise InputError(f"{failure} What was found is kept: run the command again to resume.")
    return {word: len(found) for word, found in results.items()}
