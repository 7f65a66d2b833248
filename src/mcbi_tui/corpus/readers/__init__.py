"""People's files as documents, word lists and tables. Format libraries load on first use."""

from mcbi_tui.corpus.readers.lists import read_table, read_word_list
from mcbi_tui.corpus.readers.markup import html_text
from mcbi_tui.corpus.readers.sources import read_documents, read_text

__all__ = ["html_text", "read_documents", "read_table", "read_text", "read_word_list"]
