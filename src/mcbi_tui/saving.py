"""Writing results to files without harming what is there."""

import secrets
import shutil
from pathlib import Path

from mcbi_tui.errors import McbiError
from mcbi_tui.store.database import is_project


class FileInTheWayError(McbiError):
    """The path holds a file that may be replaced, but only when the person says so."""


def check_output(path: Path, force: bool) -> None:
    if is_project(path):
        raise McbiError(f"{path} is a project, which is never overwritten. Choose another name.")
    if path.is_dir():
        raise McbiError(f"{path} is a folder. Give a file name.")
    if not path.parent.is_dir():
        raise McbiError(f"The folder {path.parent} does not exist. Create it, or choose another.")
    if path.is_file() and path.stat().st_size and not force:
        raise FileInTheWayError(f"{path} exists. Choose another name, or add --force.")


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that a failure leaves the old file."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device.
        path.write_bytes(data)
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise McbiError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        partial.unlink(missing_ok=True)
