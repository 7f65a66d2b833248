from pathlib import Path
from typing import Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json
from mcbi_tui.plain import printable


@click.command("info")
@shared.project_argument
@shared.json_option
def command(path: Path, as_json: bool) -> None:
    """Say what a project holds.

    \b
    Example:
      mcbi info news.mcbi
    """
    with shared.open_project(path) as project:
        meta = project.database.meta
        facts = {
            "project": str(project.path),
            "bytes": project.path.stat().st_size,
            "language": (meta("settings") or {}).get("language"),
            "documents": len(project.documents),
            "distinct_texts": meta("texts"),
            "terms": meta("terms"),
            "term_uses": meta("words"),
            "views": project.index.view_names if meta("build") else [],
            "topics": meta("topics"),
            "suggestions": meta("suggestions"),
            "sessions": project.sessions.names(),
        }
    facts = {name: value for name, value in facts.items() if value is not None}
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        click.echo(printable(f"{name.replace('_', ' '):16}{_shown(value)}"))


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "none"
    return f"{value:,}" if isinstance(value, int) else str(value)
