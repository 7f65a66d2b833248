"""Where mcbi keeps what belongs to no project: the demo, recent projects and preferences."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder `$MCBI_HOME`, or the system's place for a user's data. It is made if missing."""
    folder = Path(os.environ.get("MCBI_HOME") or platformdirs.user_data_dir("mcbi", False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
