"""The folder that holds the database, the reports and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def prepare() -> Path:
    folder = Path(os.environ.get("TABLESIDE_DATA_DIR") or user_data_path("tableside")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    if not file.exists():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50))
    return file.read_text()
