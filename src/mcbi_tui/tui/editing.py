"""Answers that nobody asked for: typed terms, aliases and lists. Each form says what it did."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from mcbi_tui.corpus.readers import read_word_list
from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.errors import McbiError
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.state import Verdict
from mcbi_tui.plain import counted
from mcbi_tui.tui.forms import Ask, Field, Form, complete_path, split_terms, typed_path


def add_form(session: Session) -> Ask[str]:
    def add(text: str) -> str:
        terms = [session.spelling(term) for term in split_terms(text) or [""]]
        session.answer(dict.fromkeys(terms, "accept"))
        return f"Added {', '.join(terms)}.{_unknown(session, terms)}"

    field = Field(
        "Terms, with commas between", complete=session.index.lexicon.complete, several=True
    )
    return Ask("Add terms", field, add)


def merge_form(session: Session, alias: str) -> Ask[str]:
    def complete(start: str) -> list[str]:
        others = (term for term in session.accepted if term != alias)
        return [term for term in others if term_key(term).startswith(term_key(start))]

    def merge(into: str) -> str:
        session.merge(alias, into)
        return f"'{alias}' is now an alias of '{session.spelling(into)}'."

    return Ask(
        "Merge", Field("Accepted term", complete=complete), merge, f"'{alias}' is another name of:"
    )


class ImportForm(Form[str]):
    TITLE = "Import lists"
    VERB = "Import"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def fields(self) -> ComposeResult:
        hint = "One term a line, with any aliases after |, or a table with a term column."
        yield Static(f"{hint} Either file is enough.", classes="hint")
        yield Field("File of terms to accept", complete=complete_path, id="accept")
        yield Field("File of terms to reject", complete=complete_path, id="reject")

    def job(self) -> Callable[[], str]:
        return partial(import_lists, self._session, self.typed("accept"), self.typed("reject"))


def import_lists(session: Session, accept_path: str, reject_path: str) -> str:
    accepts, rejects = (_entries(session, path) for path in (accept_path, reject_path))
    if not accepts and not rejects:
        raise McbiError("There are no terms to import. Give a file that has some.")
    verdicts: dict[str, Verdict] = {name: "reject" for names in rejects for name in names}
    if both := [name for names in accepts for name in names if name in verdicts]:
        raise McbiError(f"'{both[0]}' is in both lists. Take it out of one.")
    verdicts |= {term: "accept" for term, *_ in accepts}
    aliases = {name: term for term, *names in accepts for name in names if name not in verdicts}
    session.answer(verdicts, aliases)
    done = f"Imported {counted(len(accepts), 'accept')} and {counted(len(rejects), 'reject')}."
    return done + _unknown(session, verdicts)


def _entries(session: Session, path: str) -> list[list[str]]:
    entries = read_word_list(typed_path(path)) if path else []
    return [[session.spelling(name) for name in names] for names in entries]


def _unknown(session: Session, terms: Iterable[str]) -> str:
    lexicon = session.index.lexicon
    unknown = [term for term in terms if lexicon.row(term) is None]
    more = f" and {len(unknown) - 5:,} more" if len(unknown) > 5 else ""
    return f" Kept, though no terms of this corpus: {', '.join(unknown[:5])}{more}." * bool(unknown)
