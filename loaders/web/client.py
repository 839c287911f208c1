"""Ask one URL for JSON, politely: one request at a time, within a budget, backing off when told."""

import json
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any

import httpx

from lexdb.errors import InputError

ATTEMPTS = 4
LONGEST_WAIT = 120  # seconds
REPLY_BYTES = 5_000_000


class Client:
    def __init__(
        self, url: str, budget: int, delay: float, timeout: float, contact: str | None
    ) -> None:
        try:
            self.url = httpx.URL(url)
        except httpx.InvalidURL:
            self.url = httpx.URL()
        if self.url.scheme not in ("http", "https") or not self.url.host:
            raise InputError("Give the service's URL in full, starting with http:// or https://.")
        if contact and not (contact.isascii() and contact.isprintable()):
            raise InputError("Give --contact as one line of ASCII.")
        self.budget, self.delay, self.timeout = budget, delay, timeout
        self._ready = 0.0
        contact = contact or "descriptor harvester"
        agent = f"lexdb/{version('lexdb')} ({contact}) httpx/{httpx.__version__}"
        self.http = httpx.Client(headers={"User-Agent": agent}, timeout=timeout)

    @property
    def name(self) -> str:
        """The URL without any password or query."""
        return f"{self.url.netloc.decode()}{self.url.path}"

    def get(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        problem = ""
        for attempt in range(ATTEMPTS):
            if self.budget <= 0:
                raise InputError("The budget of requests is spent (--budget).")
            self.budget -= 1
            time.sleep(max(self._ready - time.monotonic(), 0))
            wait = self.delay * 2 ** (attempt + 1)
            try:
                response, reply = self._request(parameters)
            except httpx.HTTPError as error:
                problem = f"no reply ({type(error).__name__})"
            else:
                status, error_body = response.status_code, reply.get("error") if reply else None
                lagging = isinstance(error_body, dict) and error_body.get("code") in (
                    "maxlag",
                    "ratelimited",
                )
                if status == 200 and reply is not None and not lagging:
                    self._ready = time.monotonic() + self.delay
                    return reply
                if status not in (200, 429) and status < 500:
                    raise self._refused(response)
                problem = (
                    "lag"
                    if lagging
                    else f"status {status}"
                    if status != 200
                    else "a reply that is not JSON"
                )
                wait = max(wait, _retry_after(response))
                if _retry_after(response) > LONGEST_WAIT:
                    raise InputError(f"{self.name} asks for a wait of {wait:.0f} seconds.")
            self._ready = time.monotonic() + wait
        raise InputError(f"{self.name} gave {problem}, {ATTEMPTS} times.")

    def _request(
        self, parameters: Mapping[str, Any]
    ) -> tuple[httpx.Response, dict[str, Any] | None]:
        deadline, body = time.monotonic() + 2 * self.timeout, bytearray()
        with self.http.stream("GET", self.url.copy_merge_params(dict(parameters))) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > REPLY_BYTES:
                    raise InputError(f"{self.name} sent over {REPLY_BYTES:,} bytes. Check the URL.")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            reply = None
        return response, reply if isinstance(reply, dict) else None

    def _refused(self, response: httpx.Response) -> InputError:
        if response.has_redirect_location:
            location = response.headers["location"].partition("?")[0]
            return InputError(
                f"{self.name} redirects to {location!r}. Give that URL if you trust it."
            )
        hint = (
            " SearXNG needs json among its search formats." if response.status_code == 403 else ""
        )
        return InputError(f"{self.name} gave status {response.status_code}. Check the URL.{hint}")


def _retry_after(response: httpx.Response) -> float:
    """The header holds seconds or a date."""
    value = response.headers.get("retry-after", "0")
    try:
        return float(
            value if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
        )
    except ValueError:
        return 0
