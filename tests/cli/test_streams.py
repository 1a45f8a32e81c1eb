"""Redirected streams are UTF-8, whatever the system's own encoding."""

import os
import subprocess
import sys
from xml.etree import ElementTree

from click.testing import CliRunner

from nardy_core.cli import main

# This gives other systems the code page that Windows has in western Europe and America.
ENVIRONMENT = os.environ | ({} if sys.platform == "win32" else {"PYTHONIOENCODING": "cp1252"})


def run(*arguments: str, **options: object) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, "-m", "nardy_core", *arguments]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, timeout=120, **options)


def test_a_picture_in_a_file_has_the_same_bytes_everywhere():
    arguments = ["--lang", "ru", "moves", "6-5", "--svg"]
    picture = run(*arguments).stdout
    assert not "".join(ElementTree.fromstring(picture).itertext()).isascii()
    assert picture == CliRunner().invoke(main, arguments).stdout.encode()


def test_an_error_in_a_file_keeps_its_letters():
    assert run("--lang", "ru", "moves", "9-9").stderr.decode().startswith("Ошибка: ")


def test_piped_commands_keep_their_letters(tmp_path):
    output = run("--lang", "ru", "play", input="сохранить игра.json\nвыход\n".encode(), cwd=tmp_path).stdout
    assert "игра.json" in output.decode()
    assert [path.name for path in tmp_path.iterdir()] == ["игра.json"]
