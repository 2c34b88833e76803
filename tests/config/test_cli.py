import subprocess
from importlib.metadata import version

import pytest

from tests.serving import TABLESIDE, environment


def run(data_folder, *arguments):
    return subprocess.run(
        [*TABLESIDE, *arguments], env=environment(data_folder), capture_output=True, text=True
    )


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_help_lists_our_commands_only(tmp_path, arguments):
    output = run(tmp_path, *arguments).stdout
    assert output.index("serve") < output.index("reset-password")
    assert "makemigrations" not in output


def test_the_version_is_ours_and_help_takes_a_dashed_name(tmp_path):
    assert run(tmp_path, "--version").stdout.strip() == version("tableside")
    assert "one-time link" in run(tmp_path, "help", "reset-password").stdout


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    # Permissions do not stop root, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()
    result = run(tmp_path / "file" / "data", "serve", "--host", "127.0.0.1", "--port", "0")
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "TABLESIDE_DATA_DIR" in line


def test_a_reset_before_the_first_account_points_to_serve(tmp_path):
    [line] = run(tmp_path, "reset-password", "sam").stderr.splitlines()
    assert "tableside serve" in line
