"""Sources in, documents and terms out."""
