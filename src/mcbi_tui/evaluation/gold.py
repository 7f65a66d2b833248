"""A gold list, matched with a corpus."""

import os
from collections.abc import Iterable, Sequence

from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.corpus.readers import read_word_list
from mcbi_tui.errors import McbiError

# A term, or a term and its aliases.
Entry = str | Sequence[str]


def read_gold(path: str | os.PathLike[str], encoding: str | None = None) -> list[list[str]]:
    entries = read_word_list(path, encoding=encoding)
    if not entries:
        raise McbiError(f"{path} has no terms. Write one on each line, with aliases after |.")
    return entries


class Gold:
    """Each entry goes by its first name. A term that several entries have is the first one's."""

    def __init__(self, entries: Iterable[Entry], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._entries: dict[int, str] = {}
        self.present: dict[str, str] = {}  # each entry's first term in the corpus
        absent = []
        for entry in entries:
            names = [entry] if isinstance(entry, str) else entry
            rows = [row for row in map(lexicon.resolve, names) if row is not None]
            if not rows:
                absent.append(names[0])
                continue
            # An entry that starts with an earlier one's term is that entry again.
            name = self._entries.get(rows[0], names[0])
            self.present.setdefault(name, lexicon.terms[rows[0]])
            for row in rows:
                self._entries.setdefault(row, name)
        self.absent = [name for name in dict.fromkeys(absent) if name not in self.present]

    def entry(self, term: str) -> str | None:
        """The entry of which `term` is a form, if any."""
        row = self._lexicon.resolve(term)
        return None if row is None else self._entries.get(row)
