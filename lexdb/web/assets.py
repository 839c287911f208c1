"""Serve the modules of the writing page's script. They hold no data, so anybody may have them."""

from pathlib import Path
from typing import Any

from datasette import NotFound, Response

ROUTE = r"^/-/lexdb-scripts/(?P<name>[a-z]+\.js)$"
_FOLDER = Path(__file__).parent / "scripts"
_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


async def script(request: Any) -> Any:
    path = _FOLDER / request.url_vars["name"]
    if not path.is_file():
        raise NotFound("There is no such script.")
    return Response(path.read_bytes(), 200, _HEADERS, "text/javascript; charset=utf-8")
