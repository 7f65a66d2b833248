"""Makes teach.svg: the demo, after a simulated user has answered from the list of countries."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from mcbi_tui.demo import open_demo
from mcbi_tui.evaluation.gold import Gold, read_gold
from mcbi_tui.tui.app import McbiApp

HERE = Path(__file__).parent


async def main() -> None:
    with open_demo() as project:
        gold = Gold(read_gold(HERE / "../../corpora/gold/countries.txt"), project.index.lexicon)
        session = project.session("countries")
        for _ in range(31):
            term = session.propose()[0].term
            session.answer({term: "accept" if gold.entry(term) else "reject"})
        app = McbiApp(project, session)
        async with app.run_test(size=(100, 24)) as pilot:
            await pilot.pause()
            await app.workers.wait_for_complete()
            await pilot.pause()
            svg = app.export_screenshot(title="mcbi demo")
    # With no web font, the picture loads nothing from elsewhere.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (HERE / "teach.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MCBI_HOME"]:
        asyncio.run(main())
