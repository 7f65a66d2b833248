"""Stand-in services and a real MediaWiki, all on loopback. No other name can be looked up."""

import json
import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from mcbi_tui import Project
from mcbi_tui.collect import web

MEDIAWIKI = Path("/usr/share/mediawiki")


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Host names and their loopback addresses, as a list or a function that gives one."""
    known = {"127.0.0.1": ["127.0.0.1"], "localhost": ["127.0.0.1"]}
    real, strangers = socket.getaddrinfo, []

    def look_up(host, *args, **options):
        name = os.fsdecode(host)
        if name not in known:
            strangers.append(name)
            raise socket.gaierror(name)
        addresses = known[name]() if callable(known[name]) else known[name]
        return [entry for address in addresses for entry in real(address, *args, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(web, "FIRST_BACKOFF", 0.001)
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    yield known
    assert not strangers


class Handler(BaseHTTPRequestHandler):
    """A route is an answer or a function of the query. An answer is a body, a status, or
    (status, headers, body); a body is HTML, bytes, JSON data or a generator of bytes."""

    def do_GET(self):
        parts = urlsplit(self.path)
        query = dict(parse_qsl(parts.query))
        self.server.log.append(self.path)
        self.server.headers.append(self.headers)
        answer = self.server.routes.get(parts.path, 404)
        answer = answer(query) if callable(answer) else answer
        answer = (answer, {}, "") if isinstance(answer, int) else answer
        status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
        body = json.dumps(body) if isinstance(body, list | dict) else body
        body = body.encode() if isinstance(body, str) else body
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Type": "text/html"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self, host):
        super().__init__((host, 0), Handler)
        self.routes, self.log, self.headers = {}, [], []
        self.url = f"http://{host}:{self.server_port}"

    def add_page(self, path, subject=None):
        subject = subject or path.strip("/")
        text = f"People drink tea with {subject} in the garden, and talk about {subject} all day. "
        self.routes[path] = (
            f"<html><title>On {subject}</title><body><nav>Home Login</nav>"
            f"<article><p>{text * 5}</p></article></body></html>"
        )
        return self.url + path

    def count(self, start):
        return sum(path.startswith(start) for path in self.log)


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(host="127.0.0.1"):
            site = stack.enter_context(Site(host))
            threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
            stack.callback(site.shutdown)
            return site

        yield start


@pytest.fixture
def site(serve):
    """Suggests "milk" and "lemon" for tea, and finds two pages for each, one of them shared."""
    site = serve()
    completions = {"tea l": ["tea lemon", "teacher lounge"], "tea m": ["Tea milk", "tea lemon"]}
    found = {"tea lemon": ["/lemon", "/cups"], "tea milk": ["/cups#top", "/milk"]}

    def search(query):
        paths = found.get(query["q"], []) if query["pageno"] == "1" else []
        return {"results": [{"url": site.url + path, "title": "Found"} for path in paths]}

    site.routes["/suggest"] = lambda query: [query["q"], completions.get(query["q"], [])]
    site.routes["/search"] = search
    for path in ("/lemon", "/cups", "/milk"):
        site.add_page(path)
    site.suggest = ["--suggest-url", site.url + "/suggest?q={searchTerms}"]
    site.services = [*site.suggest, "--searxng", site.url, "--allow-private"]
    return site


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tea.mcbi"


@pytest.fixture
def collect(mcbi, path):
    def run(*options, focus="tea", language="en"):
        quick = ["--delay", 0, "--no-pretrained", "--language", language]
        return mcbi("collect", focus, "-o", path, *quick, *options)

    return run


@pytest.fixture
def listing(tmp_path):
    def write(*lines, name="list.txt"):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def documents(path):
    def read(file=path):
        with Project.open(file) as project:
            return {document.title: document for document in project.documents}

    return read


@pytest.fixture
def sleeps(monkeypatch):
    """The pauses that the client would have made."""
    pauses = []

    class Clock:
        sleep, monotonic, time = pauses.append, lambda: sum(pauses), time.time

    monkeypatch.setattr(web, "time", Clock)
    return pauses


@contextmanager
def running_wiki(folder, pages):
    """Serves `pages`, a mapping of title to wikitext. Yields the API's URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    maintain(
        "install.php", "--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}",
        f"--server=http://127.0.0.1:{port}", "--scriptpath=", "--extensions=TextExtracts",
        "--pass=only-for-this-test", "Testwiki", "Admin",
    )  # fmt: skip
    with settings.open("a") as file:
        file.write(f"$wgCacheDirectory = '{folder}/cache';\n$wgPingback = false;\n")
    for title, text in pages.items():
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    maintain("importTextFiles.php", *sorted(folder.glob("*.txt")))
    maintain("runJobs.php")
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/api.php"
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def wiki(tmp_path_factory, articles):
    """The invented articles on fruit, and a redirect to one of them."""
    if not (shutil.which("php") and MEDIAWIKI.is_dir()):
        pytest.skip("MediaWiki is not installed; on Debian, .ci/mediawiki installs it")
    pages = {
        file.stem.capitalize(): f"== Harvest ==\nThis is about '''fruit'''. {file.read_text()}"
        for file in articles.glob("fruit-*.txt")
    }
    pages["Quince"] = "The quince is a hard yellow fruit, which cooks turn into jelly. " * 9
    pages["Quince and pear"] = "#REDIRECT [[Quince]]\nA name of the fruit."
    with running_wiki(tmp_path_factory.mktemp("wiki"), pages) as api:
        yield api
