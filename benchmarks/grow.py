"""A larger corpus from a real one, with a vocabulary that grows as real text's does.

    python benchmarks/grow.py SOURCE 10 large.jsonl

Each copy of the source swaps some words for others drawn by frequency, so that no sentence
repeats, and respells enough rare words to follow Heaps' law.
"""

import argparse
import json
import string
from pathlib import Path

import numpy as np

from mcbi_tui.corpus.readers import read_documents

HEAPS_EXPONENT = 0.6
SWAPPED_SHARE = 0.12


def grow(source: Path, copies: int, target: Path) -> None:
    numbers: dict[str, int] = {}
    documents = [
        np.array(
            [numbers.setdefault(word, len(numbers)) for word in d.text.split(" ") if word], int
        )
        for d in read_documents([source])
    ]
    stream = np.concatenate(documents)
    cuts = np.cumsum([len(document) for document in documents])[:-1]
    words = np.array(list(numbers), object)
    is_word = np.array([word.isalpha() for word in words])
    # The rarer a word, the likelier it is to be new in the next stretch of text.
    weights = is_word / np.bincount(stream)
    rng = np.random.default_rng(0)
    with target.open("w", encoding="utf-8") as file:
        for copy in range(copies):
            spelled, tokens = words.copy(), stream.copy()
            if copy:
                growth = (copy + 1) ** HEAPS_EXPONENT - copy**HEAPS_EXPONENT
                size = int(growth * is_word.sum())
                new = rng.choice(len(words), size, replace=False, p=weights / weights.sum())
                spelled[new] += "".join(rng.choice(list(string.ascii_lowercase), 2))
                swapped = (rng.random(len(tokens)) < SWAPPED_SHARE) & is_word[tokens]
                tokens[swapped] = rng.choice(stream[is_word[stream]], swapped.sum())
            for number, text in enumerate(np.split(spelled[tokens], cuts)):
                print(json.dumps({"id": f"{copy}-{number}", "text": " ".join(text)}), file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("copies", type=int)
    parser.add_argument("target", type=Path)
    grow(**vars(parser.parse_args()))
