import json

import pytest

from mcbi_tui import McbiError
from mcbi_tui.learning.transfer import export_session, import_session

HEADER = '{"kind": "session", "format": 1, "name": "s"}\n'


def answers(**fields):
    return json.dumps({"kind": "answers", "answers": [{"term": "a", "verdict": "accept"} | fields]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_round_trip_keeps_every_event(project, tmp_path, encoding):
    session = project.session("Spörts", ["soccer"], "random", random_seed=4)
    session.skip(session.propose()[0].term)
    session.undo()
    session.hold("golf")
    session.merge("日本語", "soccer")
    path = tmp_path / "s.jsonl"
    path.write_text(export_session(session.log) + "\n", encoding, newline="\r\n")
    assert import_session(project.sessions, path, "copy") == "copy"
    assert project.sessions["copy"].read() == session.log.read()
    with pytest.raises(McbiError, match="already a session 'Spörts'"):
        import_session(project.sessions, path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no events"),
        (HEADER, "no events"),
        ("[1]", "header"),
        (HEADER.replace("1", "2"), "format 2"),
        (HEADER + answers()[:-4], "line 2: it is not JSON"),
        (HEADER + "[" * 10_000, "line 2"),
        (HEADER + '{"kind": []}', "none of the events"),
        (HEADER + '{"kind": "undo", "step": 0}', "not there"),
        (HEADER + '{"kind": "answers", "answers": []}', "no answers"),
        (HEADER + '{"kind": "answers", "answers": [3]}', "needs the fields"),
        (HEADER + '{"kind": "hold", "term": "a", "time": "noon"}', "noon"),
        (HEADER + '{"kind":"settings","strategy":"x","options":{},"random_seed":0}', "no strategy"),
        (HEADER + answers(verdict="maybe"), "maybe"),
        (HEADER + answers(verdict="alias"), "'of'"),
        (HEADER + answers(term=" "), "empty"),
        (HEADER + answers(term="\ud800"), "surrogate"),
        (HEADER + answers(rank=-1), "rank"),
        (HEADER + answers(basis=5), "before its question"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_stores_nothing(project, tmp_path, text, message):
    (tmp_path / "s.jsonl").write_text(text)
    with pytest.raises(McbiError, match=message):
        import_session(project.sessions, tmp_path / "s.jsonl")
    assert project.sessions.names() == []
