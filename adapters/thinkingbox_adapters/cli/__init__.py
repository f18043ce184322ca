"""The `tbenv` command. Exit status: 0 done, 1 errors or a missed gate, 2 bad usage."""

import sys
import warnings

from thinkingbox_adapters.cli.app import app
from thinkingbox_adapters.cli.output import print_note
from thinkingbox_env.errors import ThinkingBoxError, UsageError


def main() -> None:
    warnings.showwarning = lambda message, *_, **__: print_note(f"Warning: {message}", "yellow")
    try:
        app(prog_name="tbenv")
    except (ThinkingBoxError, OSError) as error:
        print_note(f"Error: {error}", "red")
        sys.exit(2 if isinstance(error, UsageError) else 1)
