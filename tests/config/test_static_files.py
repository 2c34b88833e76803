import asyncio

import pytest

from config.static_files import RememberedFiles


def test_a_file_is_read_until_it_can_be_and_then_never_again(tmp_path):
    file, away = tmp_path / "a.css", tmp_path / "away"
    file.write_text("sample")
    files = RememberedFiles(None, tmp_path, "/static/")

    async def fetch(*headers):
        messages = asyncio.Queue()
        scope = {"type": "http", "method": "GET", "path": "/static/a.css", "headers": headers}
        await files(scope, None, messages.put)
        return b"".join(messages.get_nowait().get("body", b"") for _ in range(messages.qsize()))

    async def visit():
        file.rename(away)
        with pytest.raises(FileNotFoundError):
            await fetch()
        away.rename(file)
        assert await fetch((b"range", b"bytes=0-1")) == b"sample"
        file.unlink()
        assert await fetch() == b"sample"

    asyncio.run(visit())
