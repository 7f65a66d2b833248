"""The command group, and the place where failures become one line and an exit status."""

import gc
import sys
from importlib import import_module
from typing import Any

import click

from mcbi_tui.cli.output import say
from mcbi_tui.errors import McbiError, explain
from mcbi_tui.plain import printable

# Each is the `command` of the module of that name. Those modules import the engine late.
COMMANDS = (
    "demo", "build", "teach", "suggest", "export", "sessions", "info", "topics", "highlight",
    "recommend", "related", "collect", "evaluate", "replay",
)  # fmt: skip


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"mcbi_tui.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `mcbi ... | head` expects.
        except (McbiError, OSError, MemoryError) as error:
            raise click.ClickException(printable(explain(error))) from error
        except KeyboardInterrupt:
            say("Stopped. What was saved before is intact.")
            ctx.exit(130)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="mcbi-tui")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Turn your own text and two example words into a whole topic vocabulary.

    With no command, mcbi opens its start screen.

    \b
    Example:
      mcbi build articles/ -o news.mcbi
      mcbi teach news.mcbi sports --seed soccer --seed tennis
      mcbi export news.mcbi sports -o sports.csv
    """
    # By default the collector would scan a large corpus's documents again and again.
    gc.set_threshold(20_000)
    # Results are UTF-8 whatever the locale, as the programs that read them expect.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    if ctx.invoked_subcommand is None:
        from mcbi_tui.cli.teach import start_screen

        start_screen()
