"""Sources in, documents and terms out."""

SPLITS = ("auto", "file", "line", "paragraph")  # Here, so that `--help` loads no reader.
