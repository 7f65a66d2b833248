"""The projects last opened, and the theme last chosen. Losing either is no failure."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from mcbi_tui.errors import McbiError
from mcbi_tui.home import home
from mcbi_tui.saving import write_whole

_FILE = "recent.json"
_KEPT = 9


def projects() -> list[Path]:
    """Those that still exist, latest first."""
    with suppress(OSError, TypeError):
        return [path for path in map(Path, _read().get("projects", [])) if path.is_file()]
    return []


def remember_project(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *projects()])
    _write(projects=list(map(str, paths))[:_KEPT])


def theme() -> str:
    return str(_read().get("theme", ""))


def remember_theme(name: str) -> None:
    _write(theme=name)


def _read() -> dict[str, Any]:
    with suppress(OSError, TypeError, ValueError):
        return dict(json.loads((home() / _FILE).read_bytes()))
    return {}


def _write(**changes: Any) -> None:
    with suppress(OSError, McbiError):
        write_whole(home() / _FILE, json.dumps(_read() | changes))
