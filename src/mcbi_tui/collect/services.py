"""What suggestion and search services share: JSON over HTTP, and a stop when they refuse."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from httpx2 import URL
from w3lib.encoding import http_content_type_encoding, to_unicode

from mcbi_tui.collect.addresses import is_wikimedia, web_url
from mcbi_tui.collect.web import MAX_REDIRECTS, BusyError, NoAnswerError, Reply, Web
from mcbi_tui.errors import McbiError
from mcbi_tui.home import home

# Wikimedia allows 200 requests a minute.
_WIKIMEDIA_DELAY = 0.4


class NoContactError(McbiError):
    """A service wants to know how to reach the person, who has not said."""


class ServiceError(McbiError):
    """A service failed or refused."""


class Service:
    """An address that the person chose, which is therefore trusted."""

    delay = 1.0
    attempts = 4
    expected = "JSON"
    hint_for_403 = ""

    def __init__(self, web: Web, url: URL, delay: float | None, contact: str = "") -> None:
        self.web, self.url, self.contact = web, url, contact
        self.name = url.netloc.decode()
        self.delay = self.delay if delay is None else delay
        if is_wikimedia(url):
            self.delay = max(self.delay, _WIKIMEDIA_DELAY)
            self.contact = contact or remembered_contact()

    def key(self, *request: object) -> str:
        """Names a request in the project, which must not reveal a password or an API key."""
        return hashlib.sha256(json.dumps([str(self.url), *request]).encode()).hexdigest()[:32]

    def ask[T](self, url: URL, read: Callable[[Any], T]) -> T:
        """What `read` makes of the JSON at `url`."""
        try:
            return self.web.patiently(lambda: self._ask(url, read), self.name, self.attempts)
        except NoAnswerError as error:
            wait = error.wait if isinstance(error, BusyError) else 0
            asked = f", and it asks for a wait of {wait:,.0f} s" if wait > 0 else ""
            raise ServiceError(f"{self.name} gave no result: {error}{asked}.") from error

    def _ask[T](self, url: URL, read: Callable[[Any], T]) -> T:
        reply = self._follow(url)
        if reply.status != 200:
            hint = self.hint_for_403 if reply.status == 403 else ""
            raise NoAnswerError(f"HTTP {reply.status}{hint}")
        charset = http_content_type_encoding(reply.headers.get("content-type")) or "utf-8"
        try:
            data = json.loads(to_unicode(reply.body, charset).removeprefix("\ufeff"))
            return read(data)
        except BusyError as busy:
            raise BusyError(str(busy), reply) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise NoAnswerError(
                f"its answer is not {self.expected}, so it blocks mcbi or the address is wrong"
            ) from None

    def _follow(self, url: URL) -> Reply:
        for _ in range(MAX_REDIRECTS + 1):
            reply = self.web.get(url, self.delay, public_only=False, contact=self.contact)
            if reply.location is None:
                return reply
            target = web_url(reply.location, url)
            # The trust ends at the host and port that were typed.
            if not target or target.netloc != url.netloc:
                where = target.netloc.decode() if target else "elsewhere"
                raise NoAnswerError(f"it redirects to {where}, so it blocks mcbi or has moved")
            url = target.copy_with(userinfo=url.userinfo)
        raise NoAnswerError("too many redirects")


def remembered_contact() -> str:
    file = home() / "contact.txt"
    return checked_contact(file.read_text("utf-8", "replace")) if file.is_file() else ""


def remember_contact(contact: str) -> None:
    (home() / "contact.txt").write_text(checked_contact(contact), "utf-8")


def checked_contact(contact: str) -> str:
    contact = contact.strip()
    if not (contact.isascii() and contact.isprintable() and ("@" in contact or "." in contact)):
        raise McbiError(f"{contact!r} is no contact. Give --contact an email address or a URL.")
    return contact
