"""Sessions, and the strategies that choose their questions."""
