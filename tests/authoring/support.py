import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from thinkingbox_adapters.cli.app import app

DOCS = Path(__file__).parents[2] / "docs"


def tbenv(*arguments, typed=None):
    """Run a command in this process. Our own errors are raised, not printed."""
    return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
