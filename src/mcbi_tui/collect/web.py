"""The one way out to the network: paced, limited in size and time, and guarded."""

import socket
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version

import anyio
import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from httpx2 import URL

from mcbi_tui.collect.addresses import is_public, is_wikimedia
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import Progress

MAX_BYTES = 5_000_000
MAX_SECONDS = 20.0
MAX_WAIT = 120
MAX_REDIRECTS = 5
FIRST_BACKOFF = 2.0
AGENT = "mcbi"


class NoAnswerError(McbiError):
    """A request brought nothing usable. That is no result: a later run asks again."""


class BusyError(NoAnswerError):
    """Worth asking again shortly, or after `wait` seconds if the host said so."""

    def __init__(self, reason: str, reply: "Reply | None" = None) -> None:
        super().__init__(reason)
        self.status, self.wait = (reply.status, reply.retry_after) if reply else (0, 0.0)


class UnwantedError(NoAnswerError):
    """The answer is not one that mcbi reads, and asking again would not change that."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx2.Headers
    body: bytes

    @property
    def location(self) -> str | None:
        return self.headers.get("location") if self.status in (301, 302, 303, 307, 308) else None

    @property
    def retry_after(self) -> float:
        """The seconds to wait, which a host may give as a number or as a date."""
        value = self.headers.get("retry-after", "")
        try:
            date = parsedate_tz(value)
            return mktime_tz(date) - time.time() if date else float(value)
        except (ValueError, OverflowError):
            return 0


class Web:
    """Makes one request at a time. Get one from `open_web`."""

    def __init__(
        self, portal: BlockingPortal, client: httpx2.AsyncClient, progress: Progress
    ) -> None:
        self._portal, self._client, self._progress = portal, client, progress
        self._version = version("mcbi-tui")
        self._rested_from: dict[str, float] = {}

    def get(
        self,
        url: URL,
        delay: float,
        *,
        public_only: bool,
        contact: str = "",
        media_types: Collection[str] = (),
    ) -> Reply:
        """One request, `delay` seconds after the host's last. Redirects are not followed."""
        rested = time.monotonic() - self._rested_from.get(url.host, -float("inf"))
        time.sleep(max(0, delay - rested))
        about = contact or "collects text for topic vocabularies"
        agent = f"{AGENT}/{self._version} ({about}) httpx2/{httpx2.__version__}"
        headers = {"User-Agent": agent, "Accept": "*/*", "Accept-Encoding": "gzip"}
        started = time.monotonic()
        try:
            reply = self._portal.call(self._exchange, url, headers, public_only, media_types)
        except TimeoutError:
            raise NoAnswerError(f"no full answer in {MAX_SECONDS:g} s") from None
        except (httpx2.ReadError, httpx2.RemoteProtocolError) as error:
            raise BusyError("a broken answer") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
            raise NoAnswerError(f"failed ({str(error) or type(error).__name__})") from error
        finally:
            now = time.monotonic()
            # Wikimedia's robot policy asks for this pause after a slow request.
            self._rested_from[url.host] = now + 5 * (now - started > 1 and is_wikimedia(url))
        # DuckDuckGo and some firewalls throttle with 202.
        if reply.status in (202, 408, 429, 500, 502, 503, 504):
            raise BusyError(f"HTTP {reply.status}", reply)
        return reply

    def patiently[T](self, ask: Callable[[], T], host: str, attempts: int) -> T:
        """What `ask` returns, waiting longer each time that `host` is busy."""
        for attempt in range(attempts - 1):
            try:
                return ask()
            except BusyError as busy:
                if busy.wait > MAX_WAIT:
                    raise
                wait = max(FIRST_BACKOFF * 2**attempt, busy.wait)
                if wait >= 10:
                    self._progress.note(f"{host} is busy ({busy}). Waiting {wait:.0f} s.")
                time.sleep(wait)
        return ask()

    # Asynchronous only so that one deadline covers the look-up, the headers and the body.
    async def _exchange(
        self, url: URL, headers: dict[str, str], public_only: bool, media_types: Collection[str]
    ) -> Reply:
        with anyio.fail_after(MAX_SECONDS):
            request = httpx2.Request("GET", url, headers=headers)
            send = self._send_to_public if public_only else self._send
            response = await send(request)
            try:
                body = await _body(response, media_types) if response.status_code == 200 else b""
                return Reply(response.status_code, response.headers, body)
            finally:
                await response.aclose()

    async def _send(self, request: httpx2.Request) -> httpx2.Response:
        return await self._client.send(request, stream=True)

    async def _send_to_public(self, request: httpx2.Request) -> httpx2.Response:
        """Connects to the very address that was checked: a second look-up might give another."""
        url, name = request.url, request.url.raw_host.decode()
        found = await anyio.getaddrinfo(name, None, type=socket.SOCK_STREAM)
        addresses = [str(entry[4][0]) for entry in found]
        if not all(map(is_public, addresses)):
            raise NoAnswerError("a private address, which needs --allow-private")
        request.extensions["sni_hostname"] = name
        # A kept connection would serve other names at this address, unchecked by certificate.
        request.headers["Connection"] = "close"
        while True:
            request.url = url.copy_with(host=addresses.pop(0))
            try:
                return await self._send(request)
            except httpx2.ConnectError:
                if not addresses:
                    raise


async def _body(response: httpx2.Response, media_types: Collection[str]) -> bytes:
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_types and media_type not in media_types:
        raise UnwantedError("neither HTML nor plain text")
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            raise UnwantedError(f"larger than {MAX_BYTES / 1e6:g} MB")
    return bytes(body)


@contextmanager
def open_web(progress: Progress) -> Iterator[Web]:
    try:
        unopened = httpx2.AsyncClient(timeout=None)
    except (ImportError, ValueError, httpx2.InvalidURL) as error:
        raise McbiError(f"Cannot use the proxy that the environment names: {error}") from error
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(unopened) as client:
        yield Web(portal, client, progress)
