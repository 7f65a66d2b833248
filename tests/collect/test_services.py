import json
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcbi_tui import McbiError
from mcbi_tui.collect import Plan, run
from mcbi_tui.collect.alphabets import alphabet
from mcbi_tui.collect.search import plain_query
from mcbi_tui.collect.services import remember_contact
from mcbi_tui.collect.suggestions import in_turns, without_focus


def first(answers, then):
    """A route that gives `answers`, and after them is the route `then`."""
    answers = list(answers)
    return lambda query: answers.pop(0) if answers else then(query)


@pytest.mark.parametrize(
    "query, focus, rest",
    [
        ("Hay Fever tablets", "hay fever", "tablets"),
        ("best hay-fever spray", "hay fever", "best spray"),
        ("hayfever in dogs", "hay fever", "in dogs"),
        ("hay fever", "hay fever", ""),
        ("teacher pay", "tea", None),
        ("c++ books", "C++", "books"),
        ("就活　あるある", "就活", "あるある"),
        ("就活2027", "就活", "2027"),
        ("iphoneケース", "iPhone", "ケース"),
    ],
)
def test_a_suggestion_is_what_the_query_adds(query, focus, rest):
    assert without_focus(query, focus) == rest


def test_a_short_run_takes_from_every_letter():
    assert in_turns([["a1", "a2"], [None, "b1", "A1"], ["c1"]]) == ["a1", "b1", "c1", "a2"]


def test_alphabets():
    assert [len(set(alphabet(code))) for code in ("en", "de", "ja")] == [26, 29, 104]
    assert (Plan("就活").code, Plan("café").code, Plan("chá", "pt_BR").code) == ("ja", "en", "pt")
    with pytest.raises(McbiError, match="--language"):
        _ = Plan("чай").code


@given(st.text('!:<-" ab'))
def test_no_word_of_a_query_is_a_command(text):
    assert not any(word[0] in '!:<-"' for word in plain_query(text).split())


def test_default_addresses_without_asking_them():
    plan = Plan("Tee", "de", delay=0)
    assert (
        plan.suggester(None).url_for("a&b c")
        == "https://duckduckgo.com/ac/?type=list&q=a%26b%20c&kl=de-de"
    )
    wikipedia = plan.searcher(None)
    assert (wikipedia.url, wikipedia.delay) == ("https://de.wikipedia.org/w/api.php", 0.4)
    remember_contact("me@example.org")
    assert plan.searcher(None).contact == "me@example.org"
    assert not plan.suggester(None).contact
    assert not Plan("Tee", mediawiki="http://127.0.0.1/").searcher(None).contact


def test_a_service_that_wants_a_contact_is_not_asked_without_one(site, collect, monkeypatch):
    monkeypatch.setattr(run, "is_wikimedia", lambda url: url.path == "/api.php")
    site.routes["/api.php"] = {"query": {"search": []}}
    options = [*site.suggest, "--mediawiki", site.url]
    assert "--contact" in collect(*options).stderr and not site.log
    assert "found nothing: 2 of 2" in collect(*options, "--contact", "me@example.org").stderr
    for path, headers in zip(site.log, site.headers, strict=True):
        assert headers["User-Agent"].startswith("mcbi/")
        assert ("(me@example.org)" in headers["User-Agent"]) == path.startswith("/api.php")


@pytest.mark.parametrize(
    "answer",
    [
        (200, {"Content-Type": "text/javascript; charset=Shift_JIS"},
         json.dumps(["茶 あ", ["茶 ①番"]], ensure_ascii=False).encode("cp932")),
        [{"phrase": "茶 ①番"}],
        ["茶 あ", ["茶 ①番"], [], [], {"relevance": [600]}],
    ],
)  # fmt: skip
def test_shapes_of_suggestions(site, mcbi, answer):
    site.routes["/suggest"] = answer
    assert "  茶 ①番\n" in mcbi("collect", "茶", "--check", "--delay", 0, *site.services).stdout


@pytest.mark.parametrize(
    "route, refusal, message",
    [
        ("/suggest", 202, "HTTP 202"),
        ("/suggest", 429, "HTTP 429"),
        ("/suggest", "<html>Are you a robot?</html>", "blocks mcbi"),
        ("/suggest", {"error": "no"}, "blocks mcbi"),
        ("/suggest", ["tea", [1]], "blocks mcbi"),
        ("/suggest", ["tea", []], "suggests nothing"),
        ("/suggest", (302, {"Location": "/suggest"}, ""), "too many redirects"),
        ("/search", 403, "search.formats"),
        ("/search", (429, {"Retry-After": "3600"}, ""), "3,600 s"),
        ("/search", {"results": [], "unresponsive_engines": [["x", "CAPTCHA"]]}, "x: CAPTCHA"),
    ],
)
def test_a_refusal_stops_the_run_and_is_no_result(
    site, collect, documents, route, refusal, message
):
    working, site.routes[route] = site.routes[route], refusal
    result = collect(*site.services)
    assert result.exit_code == 1 and message in result.stderr.splitlines()[-1]
    assert site.count(route) <= 6 or message == "suggests nothing"
    site.routes[route] = working
    assert collect(*site.services).exit_code == 0
    assert documents()["On cups"].suggestions == ("lemon", "milk")


def test_a_service_is_not_followed_to_another_address(site, serve, collect):
    other = serve()
    site.routes["/search"] = (302, {"Location": other.url}, "")
    assert "redirects to" in collect(*site.services).stderr
    assert not other.log


def test_pacing_and_retry_after(site, collect, sleeps):
    date = formatdate(time.time() + 100, usegmt=True)
    busy = [(429, {"Retry-After": "7"}, ""), (503, {"Retry-After": date}, "")]
    site.routes["/search"] = first(busy, site.routes["/search"])
    assert collect(*site.services, "--delay", 2).exit_code == 0
    assert sleeps.count(2) == len(site.log) - 3
    assert [pause for pause in sleeps if pause > 2] == [7, pytest.approx(70, abs=30)]


def test_searxng_is_paged_until_the_top_is_full(site, collect, documents, listing):
    def search(query):
        numbers = range(int(query["pageno"]) * 2 - 2, int(query["pageno"]) * 2 + 1)
        urls = [None, "gopher://127.0.0.1/", *(site.add_page(f"/p{n}") for n in numbers)]
        return {"results": [{"url": url} for url in urls]}

    site.routes["/search"] = search
    file = listing("!!milk")
    collect("--suggestions", file, "--searxng", site.url, "--allow-private", "--top", 6)
    assert list(documents()) == [f"On p{n}" for n in range(6)]
    assert site.count("/search") == 3 and "q=tea+milk" in site.log[0]


def test_mediawiki_errors_inside_a_200(site, collect, documents, listing, sleeps):
    def api(query):
        if query["action"] == "parse":
            return {"parse": {"text": site.routes["/milk"]}}
        if "list" in query:
            return {"query": {"search": [{"title": "Milk", "size": 900}]}}
        return {"warnings": {}, "query": {"pages": [{"title": "Milk", "fullurl": site.url}]}}

    lag = (200, {"Retry-After": "5"}, {"error": {"code": "maxlag"}})
    denied = {"error": {"code": "readapidenied", "info": "You need read permission"}}
    site.routes["/w/api.php"] = first([lag, denied], api)
    options = ["--suggestions", listing("milk"), "--mediawiki", site.url + "/w/"]
    assert "read permission" in collect(*options).stderr and 5 in sleeps
    assert collect(*options).exit_code == 0
    assert "tea with milk" in documents()["Milk"].text  # This wiki lacks TextExtracts.
