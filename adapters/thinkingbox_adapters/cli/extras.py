"""A missing extra ends a command with one line: how to install it."""

import re
from collections.abc import Sequence
from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

from thinkingbox_env.errors import MissingExtraError, ThinkingBoxError

if TYPE_CHECKING:
    from thinkingbox_env.options import BackendOptions
    from thinkingbox_env.tasks.task import Task

# Only the text of an episode's error comes back from a worker.
_NAMES_AN_EXTRA = re.compile(r"needs the '\w+' extra\. ")


def require_for_tool_servers(tasks: Sequence["Task"], options: "BackendOptions") -> None:
    """Before anything is stored: a run begun without the extra would keep to keyword search."""
    hosted = {task.domain: task for task in tasks if not task.abilities.in_process}
    if not hosted or options.proxy is not None:
        return
    from thinkingbox_adapters.hosting.server_errors import BENCH_MODULES

    if all(map(find_spec, BENCH_MODULES)):
        return
    # Not every dataset's servers need the extra, and only starting them tells.
    for task in hosted.values():
        try:
            with closing(task.open(options)):
                pass
        except MissingExtraError:
            raise
        except ThinkingBoxError:
            continue  # Its episodes will report that.


def is_missing_extra(reason: str | None) -> bool:
    """Whether this is why a run stopped."""
    return _NAMES_AN_EXTRA.search(reason or "") is not None
