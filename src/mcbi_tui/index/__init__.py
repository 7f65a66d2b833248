"""What is known about each term: counts, vectors and example sentences."""
