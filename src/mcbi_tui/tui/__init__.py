"""The Textual front end. `base` has the conventions that every screen follows."""

import os

# Kitty's keyboard mode loses input from Japanese IMEs. Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
