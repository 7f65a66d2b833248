import click

from mcbi_tui.cli.output import showing_progress
from mcbi_tui.cli.teach import require_terminal, run_app


@click.command("demo")
def command() -> None:
    """Try mcbi on real text, with no set-up.

    It asks which terms belong with France and Germany. Your answers are kept for next time.

    \b
    Example:
      mcbi demo
    """
    require_terminal()
    from mcbi_tui.demo import open_demo

    with showing_progress() as progress:
        project = open_demo(progress)
    with project:
        run_app(project, project.session(project.sessions.names()[0]))
