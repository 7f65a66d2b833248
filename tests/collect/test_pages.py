import gzip
import time
from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcbi_tui.collect import web
from mcbi_tui.collect.addresses import is_public, web_url


@pytest.fixture
def fetch(site, collect, listing):
    """Collects these paths of the site, then one good page."""

    def run(*paths):
        urls = listing(*(site.url + path for path in (*paths, "/milk")))
        return collect("--urls", urls, "--allow-private")

    return run


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.192 "  # noqa: SIM905
    "224.0.0.1 255.255.255.255 :: ::1 fe80::1%1 fc00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 "
    "::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1".split(),
)
def test_private_addresses(address):
    assert not is_public(address)


def test_public_addresses():
    assert all(map(is_public, ["1.2.3.4", "2a00::1", "64:ff9b::102:304"]))


@given(st.ip_addresses(v=4))
def test_wrapping_an_address_changes_nothing(address):
    sixtofour = IPv6Address(0x2002 << 112 | int(address) << 80)
    forms = [address, f"::ffff:{address}", f"64:ff9b::{address}", sixtofour]
    assert len({is_public(str(form)) for form in forms}) == 1


@given(st.sampled_from(["", "http://", "file://", "https://a"]), st.text("a:/[]@%#.9\\ ü\n"))
def test_any_text_is_a_web_url_or_nothing(start, rest):
    url = web_url(start + rest)
    assert url is None or (url.scheme in ("http", "https") and web_url(str(url)) == url)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
def test_private_pages_need_permission(site, collect, listing, names, host):
    names["::ffff:127.0.0.1"] = ["::ffff:127.0.0.1"]
    result = collect("--urls", listing(f"http://{host}:{site.server_port}/milk"))
    assert result.exit_code == 1 and "--allow-private" in result.stderr
    assert not site.log


def test_a_trusted_service_does_not_make_its_results_trusted(site, collect, documents):
    assert collect(*site.suggest, "--searxng", site.url).exit_code == 1
    assert site.count("/suggest") + site.count("/search") == len(site.log)
    assert collect(*site.services).exit_code == 0 and len(documents()) == 3


@pytest.fixture
def inner(serve, names, monkeypatch):
    """A server at the only address that counts as private; `site` then counts as public."""
    monkeypatch.setattr(web, "is_public", lambda address: address == "127.0.0.1")
    names |= {"127.0.0.2": ["127.0.0.2"], "inner.localhost": ["127.0.0.2"]}
    try:
        return serve("127.0.0.2")
    except OSError:
        pytest.skip("this system has only one loopback address")


@pytest.mark.parametrize("path_", ["/milk", "/robots.txt"])
@pytest.mark.parametrize("host", ["127.0.0.2", "inner.localhost"])
def test_a_redirect_to_a_private_address(site, inner, collect, listing, path_, host):
    site.routes[path_] = (302, {"Location": f"http://{host}:{inner.server_port}/"}, "")
    assert "private address" in collect("--urls", listing(site.url + "/milk")).stderr
    assert path_ in site.log and not inner.log


def test_the_address_that_was_checked_is_the_one_asked(site, inner, collect, listing, names):
    answers = iter([["127.0.0.1"], ["127.0.0.1"], ["127.0.0.1", "127.0.0.2"]])
    names["turncoat.localhost"] = lambda: next(answers)
    host = f"turncoat.localhost:{site.server_port}"
    result = collect("--urls", listing(f"http://{host}/milk", f"http://{host}/cups"))
    assert result.exit_code == 0 and "private address" in result.stderr
    assert site.log == ["/robots.txt", "/milk"]
    assert site.headers[-1]["Host"] == host


def test_redirects(site, fetch, documents, tmp_path):
    (tmp_path / "own.txt").write_text("Not for the corpus.")
    targets = {"/a": "/b", "/b": "/a", "/old": "milk#x", "/file": (tmp_path / "own.txt").as_uri()}
    site.routes |= {path: (301, {"Location": to}, "") for path, to in targets.items()}
    result = fetch("/a", "/old", "/file")
    assert "too many redirects: 1" in result.stderr and "not an HTTP(S) address" in result.stderr
    assert list(documents()) == ["On milk"]
    assert len(site.log) == len(set(site.log))


def test_robots(site, fetch, sleeps):
    site.routes["/robots.txt"] = "\ufeffUser-agent: mcbi\nDisallow: /c*s$\nCrawl-delay: 9"
    site.routes["/old"] = (301, {"Location": "/cups"}, "")
    assert "forbidden by robots.txt: 2" in fetch("/cups", "/old").stderr
    assert site.log == ["/robots.txt", "/old", "/milk"] and sleeps.count(9) == 2


def test_unreachable_robots_forbid_everything(site, fetch):
    site.routes["/robots.txt"] = 500
    assert fetch("/cups").exit_code == 1
    assert site.log == ["/robots.txt"] * 2


def test_slow_huge_and_unreadable_pages_are_left_out(site, fetch, documents, monkeypatch):
    def drip():
        while True:
            time.sleep(0.05)
            yield b" "

    monkeypatch.setattr(web, "MAX_SECONDS", 1)
    site.routes |= {
        "/slow": lambda _: drip(),
        "/endless": lambda _: iter(lambda: b"tea " * 50_000, None),
        "/bomb": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(20_000_000))),
        "/broken": (200, {"Content-Encoding": "gzip"}, b"tea"),
        "/cut": (200, {"Content-Length": "9999"}, b"tea"),
        "/image": (200, {"Content-Type": "image/png"}, b"\x89PNG"),
        "/empty": "",
    }
    result = fetch("/slow", "/endless", "/bomb", "/broken", "/cut", "/image", "/empty", "/gone")
    for reason in ("in 1 s: 1", "5 MB: 2", "plain text: 1", "no text: 1", "no such page: 1"):
        assert reason in result.stderr
    assert list(documents()) == ["On milk"]


def test_a_site_that_refuses_is_left_alone_until_the_next_run(site, fetch, documents):
    site.routes |= {"/a": 403, "/b": 202, "/c": 429}
    assert "refuses mcbi" in fetch("/a", "/b", "/c").stderr and "/milk" not in site.log
    for path in ("/a", "/b", "/c"):
        site.add_page(path)
    fetch("/a", "/b", "/c")
    assert len(documents()) == 4


@pytest.mark.parametrize(
    "content_type, head",
    [("text/html; charset=Shift_JIS", ""), ("text/html", "<meta charset=sjis>")],
)
def test_shift_jis(site, fetch, documents, content_type, head):
    html = (
        f"<html><head>{head}<title>①お茶</title></head><p>{'お茶を毎日飲みます。' * 30}</p></html>"
    )
    site.routes["/ja"] = (200, {"Content-Type": content_type}, html.encode("cp932"))
    fetch("/ja")
    assert "お茶を毎日飲みます。" in documents()["①お茶"].text
