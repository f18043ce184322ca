"""Prepares the process, then runs the server as `python -m MODULE` or `python SCRIPT` would."""

import faulthandler
import json
import runpy
import sys
from datetime import datetime
from pathlib import Path

from . import search
from .imports import exit_if_missing


def main() -> None:
    settings = json.loads(sys.argv[1])
    target = sys.argv[2:]
    faulthandler.enable()
    search.intercept_typesense()
    # The benchmark's servers skip a tool that fails to import, which would fail the agent.
    exit_if_missing("odata_query", "typesense")
    if settings["now"]:
        import time_machine

        time_machine.travel(datetime.fromisoformat(settings["now"]), tick=False).start()

    if "control_fd" not in settings:
        from .stdio import prepare_stdio

        prepare_stdio(settings["search_port"])
        _run(target, settings["import_paths"])
        return

    from .host import Host

    host = Host(settings["control_fd"])
    try:
        _run(target, settings["import_paths"])
    except SystemExit as stop:
        if stop.code:
            raise
    host.decline()  # It never called a run() that we know.


def _run(target: list[str], import_paths: list[str]) -> None:
    if target[0] not in ("-m", "-c"):
        sys.path[:0] = [str(Path(target[0]).resolve().parent), *import_paths]
        sys.argv = target
        runpy.run_path(target[0], run_name="__main__")
        return
    sys.path[:0] = [*import_paths, str(Path.cwd())]
    sys.argv = [target[0], *target[2:]]
    if target[0] == "-m":
        runpy.run_module(target[1], run_name="__main__", alter_sys=True)
    else:
        exec(target[1], {"__name__": "__main__"})
