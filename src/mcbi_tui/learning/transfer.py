"""A session as JSON Lines: a header, then the events of its log."""

import json
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.errors import McbiError
from mcbi_tui.learning.state import State
from mcbi_tui.learning.strategies import STRATEGIES
from mcbi_tui.store.logs import Event, Log, Logs

FORMAT = 1
MOST_BYTES = 50_000_000

_HEADER = {"kind": str, "format": int, "name": str}
_EVENTS: dict[str, dict[str, type]] = {
    "settings": {"strategy": str, "options": dict, "random_seed": int},
    "answers": {"answers": list},
    "undo": {"step": int},
    "hold": {"term": str},
}
_ANSWER = {"term": str, "verdict": str}
_ANSWER_EXTRAS = {"of": str, "basis": int, "rank": int, "seed": bool}


def export_session(log: Log) -> str:
    header = {"kind": "session", "format": FORMAT, "name": log.name}
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in [header, *log.read()])


def import_session(logs: Logs, path: Path, name: str | None = None) -> str:
    """Store the file's session, whole or not at all, and return its name."""
    if not path.exists():
        raise McbiError(f"{path} does not exist. Give a file that mcbi sessions --export wrote.")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise McbiError(f"{path} is over {MOST_BYTES // 10**6} MB. Give an exported session.")
    state, lines, number = State(), list[Event](), 1
    try:
        for number, text in enumerate(data.decode(json.detect_encoding(data)).split("\n"), 1):  # noqa: B007
            if text.strip():
                line = json.loads(text)
                _check_event(line, state) if lines else _check_header(line)
                lines.append(line)
        if not state.length:
            raise ValueError("the file has no events")
    except (ValueError, RecursionError) as error:
        problem = "it is not JSON" if isinstance(error, json.JSONDecodeError) else str(error)[:120]
        raise McbiError(
            f"Cannot import {path}, line {number}: {problem}. "
            "Give a file that mcbi sessions --export wrote."
        ) from error
    return logs.create(lines[0]["name"] if name is None else name, lines[1:]).name


def _check_header(line: Any) -> None:
    if not isinstance(line, dict) or line.get("kind") != "session":
        raise ValueError("it is not a session's header")
    if line.get("format") != FORMAT:
        raise ValueError(f"it has format {line.get('format')}, and this mcbi reads {FORMAT}")
    _check_fields(line, _HEADER, {})


def _check_event(event: Any, state: State) -> None:
    """Applies the event too, since what may follow depends on it."""
    if not isinstance(event, dict) or str(event.get("kind")) not in _EVENTS:
        raise ValueError(f"it is none of the events {', '.join(_EVENTS)}")
    _check_fields(event, {"kind": str, **_EVENTS[event["kind"]]}, {"time": str})
    if "time" in event:
        datetime.fromisoformat(event["time"])
    match event:
        case {"strategy": strategy} if strategy not in STRATEGIES:
            raise ValueError(f"there is no strategy '{strategy}'")
        case {"step": step} if step not in state.steps:
            raise ValueError("it undoes a step that is not there")
        case {"answers": []}:
            raise ValueError("it has no answers")
        case {"answers": answers}:
            for answer in answers:
                _check_answer(answer, state.length)
    state.apply(event)


def _check_answer(answer: Any, position: int) -> None:
    _check_fields(answer, _ANSWER, _ANSWER_EXTRAS)
    if not term_key(answer["term"]):
        raise ValueError("a term is empty")
    if (answer["verdict"] == "alias") != ("of" in answer):
        raise ValueError("'of' belongs to an alias, and only to one")
    if answer.get("basis", 0) > position:
        raise ValueError("an answer comes before its question")


def _check_fields(item: Any, required: Mapping[str, type], optional: Mapping[str, type]) -> None:
    if not isinstance(item, dict) or not required.keys() <= item.keys():
        raise ValueError(f"it needs the fields {', '.join(required)}")
    for key, value in item.items():
        if type(value) is not {**required, **optional}.get(key) or (
            type(value) is int and value < 0
        ):
            raise ValueError(f"the field '{key}' is unknown, or its value does not suit it")
        if isinstance(value, str):
            value.encode()  # Refuses half of a surrogate pair, which could never be written out.
