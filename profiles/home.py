"""Where Parley keeps its data."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    moved = os.environ.get("PARLEY_HOME")
    return Path(moved).expanduser() if moved else user_data_path("parley", appauthor=False)
