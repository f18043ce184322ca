"""The `tbenv` command. Exit status: 0 done, 1 errors or a missed gate, 2 bad usage."""

import io
import sys
import warnings

_INTERRUPTED = 130


def main() -> None:
    """Nothing heavy is imported before this, so that an early Ctrl-C is as quiet as a late one."""
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _run() -> None:
    from thinkingbox_adapters.cli.app import app
    from thinkingbox_adapters.cli.output import print_note
    from thinkingbox_env.errors import ThinkingBoxError, UsageError

    if isinstance(sys.stdout, io.TextIOWrapper):
        # Models write characters that a terminal's or a pipe's encoding may lack.
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: print_note(f"Warning: {message}", "yellow")
    try:
        app(prog_name="tbenv")
    except (ThinkingBoxError, OSError) as error:
        print_note(f"Error: {error}", "red")
        sys.exit(2 if isinstance(error, UsageError) else 1)
