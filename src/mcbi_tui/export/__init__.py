"""Vocabularies in the formats that other tools read. Importing this loads no NumPy."""

from mcbi_tui.export.formats import FORMATS, export, format_for
from mcbi_tui.export.spreadsheet import csv_text

__all__ = ["FORMATS", "csv_text", "export", "format_for"]
