"""Score recommend, related and the grouping against tf-idf, on documents with known categories.

python benchmarks/applications.py wikispeedia.mcbi --categories categories.tsv
python benchmarks/applications.py news.mcbi --field label
"""

from collections import defaultdict
from pathlib import Path, PurePosixPath

import click
import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import normalized_mutual_info_score

from mcbi_tui import Project
from mcbi_tui.apply import group_documents, recommend, related
from mcbi_tui.index.vectors import top

SHOWN = 10
LIKED = 3


def read_categories(project, path, field):
    """The categories of each document row that has any."""
    listed = defaultdict(set)
    for line in path.read_text(encoding="utf-8").splitlines() if path else ():
        if "\t" in line and not line.startswith("#"):
            name, category = line.split("\t")
            listed[name].add(category)
    categories = defaultdict(set)
    for row, document in project.documents.entries():
        categories[row] |= listed[document.id] | listed[PurePosixPath(document.id).stem]
        categories[row] |= {document.fields.get(field, "")} - {""}
    return {row: names for row, names in categories.items() if names}


def draw_readers(categories, count, rng):
    """Pairs of a category and a few liked rows in it. Each large enough category is as likely."""
    members = defaultdict(list)
    for row, names in categories.items():
        for name in names:
            members[name].append(row)
    large = sorted(name for name, rows in members.items() if len(rows) >= LIKED + SHOWN)
    chosen = rng.choice(large, count).tolist() if large else []
    return [({name}, rng.choice(members[name], LIKED, replace=False).tolist()) for name in chosen]


def neighbours(tfidf, rows):
    scores = tfidf @ np.asarray(tfidf[rows].sum(axis=0)).ravel()
    scores[rows] = -np.inf
    return top(scores, SHOWN).tolist()


def compare_rankings(task, cases, rank, tfidf, categories):
    def precision(wanted, rows):
        return sum(not wanted.isdisjoint(categories.get(row, ())) for row in rows) / SHOWN

    if not cases:
        print(f"| {task} | no category is large enough | | |")
        return
    ours = np.array([precision(wanted, [m.row for m in rank(rows)]) for wanted, rows in cases])
    theirs = np.array([precision(wanted, neighbours(tfidf, rows)) for wanted, rows in cases])
    margin = 1.96 * (ours - theirs).std() / np.sqrt(len(cases))
    report(task, ours.mean(), theirs.mean(), f" ± {margin:.3f}")


def compare_groups(project, tfidf, categories):
    groups = [group for group in group_documents(project) if group.terms]
    ours = {
        project.documents.row(id): n for n, group in enumerate(groups) for id in group.documents
    }
    theirs = KMeans(len(groups), n_init=3, random_state=0).fit_predict(tfidf)
    rows = [row for row in ours if len(categories.get(row, ())) == 1]
    truth = [min(categories[row]) for row in rows]
    labelings = [ours[row] for row in rows], theirs[rows]
    scores = (normalized_mutual_info_score(truth, labels) for labels in labelings)
    report(f"{len(groups)} groups, NMI", *scores)


def report(task, ours, theirs, margin=""):
    print(f"| {task} | {ours:.3f} | {theirs:.3f} | {ours - theirs:+.3f}{margin} |", flush=True)


@click.command(help=__doc__)
@click.argument("path", metavar="PROJECT")
@click.option(
    "--categories",
    "file",
    type=click.Path(exists=True, path_type=Path),
    help="Lines of a document's id or file stem, a tab, and a category.",
)
@click.option("--field", help="The documents' field that holds their category.")
@click.option("--trials", type=click.IntRange(1), default=300, show_default=True)
def main(path, file, field, trials):
    rng = np.random.default_rng(0)
    with Project.open(path) as project:
        categories = read_categories(project, file, field)
        counts = project.index.document_terms
        rows = [row for row in categories if counts.indptr[row] < counts.indptr[row + 1]]
        if not rows:
            raise click.UsageError("No document has a category. Check --categories or --field.")
        tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts.astype(np.float32))
        at = project.documents.at
        print("| Task | mcbi | tf-idf | Difference |\n|---|---|---|---|")
        compare_rankings(
            f"related, precision at {SHOWN}",
            [(categories[row], [row]) for row in rng.permutation(rows)[:trials].tolist()],
            lambda given: related(project, at(given[0]), count=SHOWN),
            tfidf,
            categories,
        )
        compare_rankings(
            f"recommend, precision at {SHOWN}",
            draw_readers({row: categories[row] for row in rows}, trials, rng),
            lambda given: recommend(project, liked=map(at, given), count=SHOWN),
            tfidf,
            categories,
        )
        compare_groups(project, tfidf, categories)


if __name__ == "__main__":
    main()
