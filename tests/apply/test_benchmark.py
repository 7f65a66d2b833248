import runpy
from pathlib import Path

from click.testing import CliRunner

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "applications.py"


def test_separate_topics_score_well_and_shuffled_ones_do_not(project_path, articles, tmp_path):
    def scores(part):
        names = (file.stem for file in articles.iterdir())
        file = tmp_path / "categories.tsv"
        file.write_text("".join(f"{name}\t{part(*name.split('-'))}\n" for name in names))
        arguments = [str(project_path), "--categories", str(file), "--trials", "10"]
        result = CliRunner().invoke(runpy.run_path(str(SCRIPT))["main"], arguments)
        rows = [line.split("|") for line in result.stdout.splitlines()[2:]]
        assert len(rows) == 3
        return [float(cell) for row in rows for cell in row[2:4]]

    assert min(scores(lambda topic, number: topic)) > 0.7
    assert max(scores(lambda topic, number: int(number) % 4)) < 0.5
