import json
import subprocess
import sys
import threading

import pytest

from mcbi_tui import Project


def test_pages_keep_every_suggestion_with_rank_title_and_url(site, collect, documents):
    result = collect(*site.services)
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.startswith("Up to about 1,126 requests and 6 min")
    found = documents()
    assert list(found) == ["On lemon", "On cups", "On milk"]
    cups = found["On cups"]
    assert (cups.url, cups.suggestions) == (site.url + "/cups", ("lemon", "milk"))
    assert json.loads(cups.fields["suggestion_ranks"]) == {"lemon": 2, "milk": 1}
    assert "tea with cups" in cups.text and "Login" not in cups.text
    assert site.count("/suggest") == 26
    assert len(site.log) == len(set(site.log))


def test_a_finished_run_asks_and_changes_nothing(site, collect, path):
    collect(*site.services)
    requests, content = len(site.log), path.read_bytes()
    assert collect(*site.services).exit_code == 0
    assert (len(site.log), path.read_bytes()) == (requests, content)


def test_a_larger_run_adds_suggestions_to_the_pages_it_has(site, collect, documents):
    assert "Using 1 of 2 suggestions" in collect(*site.services, "--max-suggestions", 1).stderr
    assert documents()["On cups"].suggestions == ("lemon",)
    collect(*site.services, "--full")
    assert documents()["On cups"].suggestions == ("lemon", "milk")
    assert len(site.log) == len(set(site.log))


def test_a_killed_run_resumes_to_the_same_project(site, collect, mcbi, path, documents):
    reached, page = threading.Event(), site.routes["/cups"]
    options = ["--delay", "0", "--no-pretrained", "--language", "en", *site.services]
    command = [sys.executable, "-c", "from mcbi_tui.cli.main import main; main()"]
    with subprocess.Popen([*command, "collect", "tea", "-o", path, *options]) as process:
        site.routes["/cups"] = lambda _: (process.kill(), reached.set(), 500)[-1]
        assert reached.wait(60)
    site.routes["/cups"] = page
    site.log.remove("/cups")  # The request that was under way.
    assert collect(*site.services).exit_code == 0
    assert len(site.log) == len(set(site.log))
    mcbi("collect", "tea", "-o", path.with_name("whole.mcbi"), *options)
    assert documents() == documents(path.with_name("whole.mcbi"))


def test_an_existing_project_loses_nothing(site, collect, project_path, path, listing, articles):
    project_path.rename(path)
    with Project.open(path) as project:
        before, sources = list(project.documents), project.database.meta("sources")
        project.session("sports", ["soccer", "tennis"]).accept("golf")
    collect(*site.services)
    urls = listing(f"{site.url}/cups | coffee sugar", site.add_page("/beans"))
    assert collect("--urls", urls, "--allow-private", focus="coffee").exit_code == 0
    with Project.open(path) as project:
        after = list(project.documents)
        assert "golf" in project.session("sports").accepted
        assert project.database.meta("sources") == sources
    assert after[: len(before)] == before
    added = [document.suggestions for document in after[len(before) :]]
    assert added == [("lemon",), ("lemon", "milk", "sugar"), ("milk",), ()]


def test_suggestions_from_a_file(site, collect, listing, documents):
    file = listing("tea  milk", "", "lemon", "MILK", "tea")
    collect("--suggestions", file, "--searxng", site.url, "--allow-private")
    assert documents()["On cups"].suggestions == ("milk", "lemon")
    assert not site.count("/suggest")


def test_a_key_in_a_service_address_stays_out_of_the_project(site, collect, path):
    template = site.url + "/suggest?key=sesame&q={searchTerms}"
    searxng = site.url.replace("//", "//me:sesame@")
    result = collect("--suggest-url", template, "--searxng", searxng, "--allow-private")
    assert result.exit_code == 0
    assert b"sesame" not in path.read_bytes() and "sesame" not in result.stderr
    assert any("Authorization" in headers for headers in site.headers)


def test_check_makes_one_request_to_each_service(site, mcbi):
    site.routes["/suggest"] = ["tea a", ["tea and \x1b]0;cake"]]
    site.routes["/search"] = 429
    result = mcbi("collect", "--check", "--delay", 0, *site.services)
    assert (result.exit_code, len(site.log)) == (1, 2)
    assert "  tea and ]0;cake\n" in result.stdout and "HTTP 429" in result.stderr
    site.routes["/search"] = {"results": [{"url": site.url + "/x", "title": "Tea time"}]}
    result = mcbi("collect", "--check", "--delay", 0, *site.services)
    assert result.exit_code == 0 and "Tea time" in result.stdout


@pytest.mark.parametrize(
    "options, keywords, message",
    [
        ([], {"focus": " ? "}, "no word"),
        ([], {"language": "zh"}, "Chinese"),
        (["--suggest-url", "http://127.0.0.1/?q="], {}, "{searchTerms}"),
        (["--suggest-url", "http://127.0.0.1/?q={searchTerms}&n={count}"], {}, "{count}"),
        (["--searxng", "localhost:8888"], {}, "http://"),
        (["--contact", "me\nHost: x"], {}, "no contact"),
        (["--delay", "nan"], {}, "delay"),
    ],
)
def test_bad_input_is_refused_before_any_request(site, collect, path, options, keywords, message):
    result = collect(*site.services, *options, **keywords)
    assert result.exit_code == 1 and message in result.stderr
    assert result.stderr.count("\n") == 1
    assert not site.log and not path.exists()


def test_another_file_is_not_replaced(site, collect, path):
    path.write_text(site.url + "/milk")
    assert collect(*site.services).exit_code == 1
    assert collect("--urls", path, "--force").exit_code == 1
    assert path.read_text() == site.url + "/milk"


def test_wrong_usage(site, mcbi, collect):
    assert mcbi("collect", "tea", *site.services).exit_code == 2
    assert collect(*site.services, "--mediawiki", site.url).exit_code == 2
