import json
import time

import psutil


def about(group):
    return json.loads(group.call_tool("about", {}).content)


def is_forked(group):
    """A forked child has its parent's command line; a started server has its own."""
    process = psutil.Process(about(group)["pid"])
    return process.cmdline() == process.parent().cmdline()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def has_ended(process):
    """An orphan's zombie counts: reaping that is up to the system."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
