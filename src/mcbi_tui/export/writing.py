"""What the writers of all formats share."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcbi_tui.project import Project


def lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)


def quoted(value: object) -> str:
    """JSON, whose strings are also valid in YAML and Turtle."""
    return json.dumps(value, ensure_ascii=False)


def identifier(name: str) -> str:
    return "_".join(name.split())


def tell(project: "Project", message: str, terms: Iterable[str]) -> None:
    """Name the terms that `message` is about, if there are any."""
    if named := ", ".join(f"'{term}'" for term in dict.fromkeys(terms)):
        project.progress.note(f"{message}: {named}.")
