"""The one exception family that callers need to catch."""


class McbiError(Exception):
    """A refused input. The message is one line that names the cause and a remedy."""
