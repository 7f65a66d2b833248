"""Matching the examples that a person types with the corpus."""

from collections.abc import Iterable

from mcbi_tui.corpus.lexicon import find_keys
from mcbi_tui.corpus.tidy import term_key, tidy_phrase
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.progress import Progress


def resolve_seeds(
    index: Index, seeds: Iterable[str], progress: Progress, required: bool
) -> list[str]:
    """The seeds as the corpus writes them. Those it lacks are named, with near matches."""
    lexicon = index.lexicon
    found, problems = [], []
    for seed in [seeds] if isinstance(seeds, str) else seeds:
        seed = tidy_phrase(seed)
        if (row := lexicon.resolve(seed)) is not None:
            found.append(lexicon.spelling(seed, row))
        elif (occurs := _occurs(index, seed)) and lexicon.stand_in(seed) is not None:
            found.append(seed)
        else:
            near = ", ".join(lexicon.near(seed))
            fault = "is too rare or too common to learn from" if occurs else "is not in the corpus"
            problems.append(f"'{seed}' {fault}" + (f" (near matches: {near})." if near else "."))
    if required and not found:
        raise McbiError(" ".join([*problems, "Give a seed that the corpus has; two work better."]))
    for problem in problems:
        progress.note(f"{problem} Going on without it.")
    return list(dict.fromkeys(found))


def _occurs(index: Index, text: str) -> bool:
    keys = {term_key(text): 0}
    lines = (line for found in index.documents.containing(text) for line in found.splitlines())
    holding = (line for line in lines if text.lower() in line.lower())
    return bool(text) and any(
        any(find_keys(line, keys, index.lexicon.language)) for line in holding
    )
