from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table, say, showing_progress
from mcbi_tui.errors import McbiError
from mcbi_tui.topics import FEATURES

if TYPE_CHECKING:
    from mcbi_tui.project import Project
    from mcbi_tui.topics.analysis import Analysis
    from mcbi_tui.topics.clusters import Cluster

_SHOWN_SUBTOPICS = 8
_COUNT = click.IntRange(1)


def _file(*names: str, help: str) -> Any:
    return click.option(*names, type=shared.PATH, metavar="FILE", help=help)


@click.command("topics")
@shared.project_argument
@click.option("--topic", metavar="TOPIC", help="List this topic's or group's documents.")
@click.option("--group-by", metavar="FIELD", help="Clean the clusters that this field names.")
@click.option(
    "--feature",
    "features",
    type=click.Choice(FEATURES),
    multiple=True,
    help="What documents are compared by. Repeat it with --labels.  [default: ensemble]",
)
@click.option(
    "--bound", type=float, help="The least similarity, from -1 to 1.  [default: from the corpus]"
)
@click.option(
    "--min-size", type=_COUNT, default=3, show_default=True, help="Documents that make a subtopic."
)
@click.option("--top", type=_COUNT, help="Take only each cluster's first documents, such as 30.")
@_file("-o", "--output", help="Write the major documents to this .jsonl file.")
@_file("--suggestions", help="Import and keep a table of queries and their URLs or ids.")
@click.option("--forget-suggestions", "forget", is_flag=True, help="Drop the imported tables.")
@_file("--vectors", help="Word vectors, for the feature outside.")
@_file("--outside-text", help="More text to train on, for the feature word2vec-plus.")
@_file("--labels", help="Evaluate against this table of ids and subtopics.")
@_file("--plot", help="With --labels, draw the curves to this .png or .svg file.")
@shared.encoding_option
@shared.force_option
@shared.json_option
def command(path: Path, as_json: bool, **given: Any) -> None:
    """Show topics, their subtopics, and which documents are noise.

    \b
    Example:
      mcbi topics news.mcbi
      mcbi topics news.mcbi --topic 2
      mcbi topics pages.mcbi --group-by query -o cleaned.jsonl
    """
    _check_usage(given)
    with showing_progress() as progress:
        project = click.get_current_context().with_resource(shared.open_project(path, progress))
        _check_outputs(project, given)
        found = _evaluate(project, given) if given["labels"] else _analyse(project, given)
    if isinstance(found, list):
        _report(project, found, as_json, given)
    else:
        _show(project, found, as_json, given)


def _check_usage(given: dict[str, Any]) -> None:
    if given["labels"]:
        for name in ("topic", "bound", "output"):
            if given[name] is not None:
                raise click.UsageError(f"--{name} does not go with --labels.")
    elif given["plot"]:
        raise click.UsageError("--plot draws an evaluation. Add --labels FILE.")
    elif len(_features(given)) > 1:
        raise click.UsageError("Choose one --feature, or compare several with --labels FILE.")


def _features(given: dict[str, Any]) -> list[str]:
    implied = {"outside": given["vectors"], "word2vec-plus": given["outside_text"]}
    return list(given["features"]) or [name for name, file in implied.items() if file]


def _check_outputs(project: "Project", given: dict[str, Any]) -> None:
    from mcbi_tui.evaluation.plots import chart_format

    for path in filter(None, (given["output"], given["plot"])):
        project.check_output(path, given["force"])
    if given["output"] and given["output"].suffix.lower() != ".jsonl":
        raise McbiError("The cleaned corpus is JSON Lines. Give a name that ends in .jsonl.")
    if given["plot"]:
        chart_format(given["plot"])


def _take_in(project: "Project", given: dict[str, Any]) -> None:
    from mcbi_tui.corpus.readers import read_documents
    from mcbi_tui.topics import features, importing

    index, encoding = project.index, given["encoding"]
    if given["forget"] or given["suggestions"]:
        with project.database.transaction():
            if given["forget"]:
                importing.forget_suggestions(index, project.database)
            if table := given["suggestions"]:
                importing.import_suggestions(index, project.database, table, encoding)
    if given["vectors"]:
        features.keep_outside_vectors(index, given["vectors"])
    if given["outside_text"]:
        outside = read_documents([given["outside_text"].expanduser()], encoding=encoding)
        features.train_with_outside_text(index, (document.text for document in outside))


def _analyse(project: "Project", given: dict[str, Any]) -> "Analysis":
    from mcbi_tui.topics.analysis import analyse_topics

    _take_in(project, given)
    options = {name: given[name] for name in ("group_by", "top", "min_size", "bound")}
    return analyse_topics(project.index, *_features(given)[:1], **options)


def _show(project: "Project", analysis: "Analysis", as_json: bool, given: dict[str, Any]) -> None:
    clusters = analysis.clusters
    if (topic := given["topic"]) is not None:
        clusters = [cluster for cluster in clusters if str(cluster.key) == topic]
        if not clusters:
            keys = ", ".join(str(cluster.key) for cluster in analysis.clusters[:50])
            raise McbiError(f"There is no topic '{topic}'. Choose from: {keys}.")
    if as_json:
        print_json([record for cluster in clusters for record in analysis.records(cluster)])
    elif topic is not None:
        _print_documents(analysis, clusters[0])
    elif not given["output"]:
        _print_overview(analysis)
    major = sum(int(analysis.major(cluster).sum()) for cluster in clusters)
    say(
        f"Major documents: {major:,} of {sum(len(c.rows) for c in clusters):,}, by the feature "
        f"{analysis.feature} at the bound {analysis.bound:g}. {analysis.suggestions.origin}"
    )
    if given["group_by"] is None:
        say(f"Topic coherence (NPMI): {project.index.parts['topics/coherence'].mean():.2f}.")
    if given["output"]:
        project.save(given["output"], "".join(analysis.cleaned_corpus(clusters)), given["force"])
        say(f"Wrote the major documents to {given['output']}.")


def _print_overview(analysis: "Analysis") -> None:
    rows: list[tuple] = []
    for cluster in analysis.clusters:
        noise = int((~analysis.major(cluster)).sum())
        is_lda = cluster.coherence is not None
        npmi = f"{cluster.coherence:.2f}" if is_lda else ""
        rows.append((cluster.key if is_lda else "", len(cluster.rows), noise, npmi, cluster.name))
        subtopics = analysis.subtopics(cluster)
        count = _SHOWN_SUBTOPICS - (len(subtopics) > _SHOWN_SUBTOPICS)
        rows += [("", len(s.places), "", "", f"  {s.name}") for s in subtopics[:count]]
        if rest := subtopics[count:]:
            rows.append(("", sum(len(s.places) for s in rest), "", "", f"  and {len(rest)} more"))
    header = ("topic", "documents", "noise", "NPMI", "name and subtopics")
    shown = range(5) if is_lda else (1, 2, 4)
    print_table([header[at] for at in shown], [[row[at] for at in shown] for row in rows])


def _print_documents(analysis: "Analysis", cluster: "Cluster") -> None:
    from mcbi_tui.apply import heading

    rows = [
        (
            record["rank"],
            f"{record['major_score']:.2f}",
            record["subtopic"] or "NOISE",
            "".join(record["suggestions"][:1]),
            record["id"],
            heading(analysis.document(cluster, at)),
        )
        for at, record in enumerate(analysis.records(cluster))
    ]
    print_table(["rank", "score", "subtopic", "suggestion", "id", "document"], rows, cluster.name)


def _evaluate(project: "Project", given: dict[str, Any]) -> list[dict[str, Any]]:
    from mcbi_tui.evaluation.noise import evaluate_noise, read_labels

    labels = read_labels(project, given["labels"], given["encoding"])
    _take_in(project, given)
    options = {name: given[name] for name in ("group_by", "top", "min_size") if given[name]}
    return evaluate_noise(project, labels, given["features"], **options)


def _report(
    project: "Project", results: list[dict[str, Any]], as_json: bool, given: dict[str, Any]
) -> None:
    from mcbi_tui.evaluation.noise import AVERAGES, RECALLS, noise_panels
    from mcbi_tui.evaluation.plots import line_chart
    from mcbi_tui.topics.suggestions import Suggestions

    first = results[0]
    say(
        f"Documents: {first['documents']:,} in {first['clusters']:,} labelled clusters, "
        f"{first['noise_share']:.0%} of them noise. {Suggestions.stored(project.index).origin}"
    )
    if given["plot"]:
        chart = line_chart(noise_panels(results), given["plot"])
        project.save(given["plot"], chart, given["force"])
    if as_json:
        print_json(results)
        return
    pairs = [(average, name) for average in AVERAGES for name in ("precision", "recall")]
    print_table(
        ["feature", "AUC", "noise AP", "bound", *map(" ".join, pairs)],
        [
            _row(r, [r["auc"], r["noise_ap"], own["bound"], *(own[a][name] for a, name in pairs)])
            for r in results
            for own in [r["default"]]
        ],
    )
    for average in AVERAGES:
        click.echo()
        rows = [_row(result, result["eleven_points"][average]) for result in results]
        print_table(["recall", *map(str, RECALLS)], rows, f"Precision, {average} average")


def _row(result: dict[str, Any], values: list[float | None]) -> list[str]:
    return [result["feature"], *("-" if value is None else f"{value:.2f}" for value in values)]
