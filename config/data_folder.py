"""The folder that holds the database, the reports and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path


def prepare() -> Path:
    folder = Path(os.environ.get("TABLESIDE_DATA_DIR") or user_data_path("tableside")).expanduser().resolve()
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    with writing_to(folder):
        file.touch(mode=0o600)
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Ends the command with one line, in place of a traceback, when the folder cannot be used."""
    try:
        yield
    except OSError as error:
        raise SystemExit(
            f"Tableside cannot write to its data folder, {folder} ({error.strerror}). "
            "Make it writable, or set TABLESIDE_DATA_DIR to a folder that is."
        ) from None
