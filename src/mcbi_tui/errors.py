"""The one exception family that callers need to catch."""


class McbiError(Exception):
    """A refused input. The message is one line that names the cause and a remedy."""


def explain(error: BaseException) -> str:
    """One line about any failure."""
    if isinstance(error, McbiError):
        return str(error)
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}. Fix that and try again."
    if isinstance(error, MemoryError):
        return "Out of memory. Close other programs, or use a smaller corpus."
    return f"Unexpected {type(error).__name__}: {error}. What was saved before is intact."
