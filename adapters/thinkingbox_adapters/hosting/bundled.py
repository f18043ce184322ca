"""The servers that come with ThinkingBox. They run on an interpreter that has it installed."""

import os
import shutil
import subprocess
from ast import literal_eval
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from thinkingbox_adapters.hosting.config import ProcessConfig, ServerConfig, Servers
from thinkingbox_adapters.hosting.launch import MIN_STARTUP_SECONDS
from thinkingbox_env.errors import UsageError, describe, did_you_mean

PYTHON_VARIABLE = "THINKINGBOX_PYTHON"
_PREFIX = "mcp_"
_FIND_FOLDER = "import thinkingbox.tools as tools; print(ascii(list(tools.__path__)[0]))"


def chosen_servers(
    listed: Servers, names: Iterable[str], python: str | None
) -> dict[str, ServerConfig]:
    """The listed servers, and a bundled one for each name that they lack."""
    missing = [name for name in names if name not in listed]
    if not missing or not listed.allows_bundled:
        return listed
    if (interpreter := named_interpreter(python)) is None:
        lack = "servers.yaml has no" if listed else "No servers.yaml lists the"
        raise UsageError(
            f"{lack} server {missing[0]!r}.{did_you_mean(missing[0], listed)} If it is bundled "
            "with ThinkingBox, name a Python that has ThinkingBox installed: add "
            f"--thinkingbox-python PYTHON, or set {PYTHON_VARIABLE}."
        )
    folder = bundled_folder(interpreter)
    scripts = {path.stem.removeprefix(_PREFIX): path for path in folder.glob(f"{_PREFIX}*.py")}
    servers = dict(listed)
    for name in missing:
        if name not in scripts:
            hint = did_you_mean(name, [*listed, *scripts])
            raise UsageError(f"Neither servers.yaml nor {folder} has a server {name!r}.{hint}")
        command = (_literal(interpreter), _literal(str(scripts[name])))
        servers[name] = ProcessConfig(command, (), Path.cwd(), Path.cwd(), (), is_bundled=True)
    return servers


def named_interpreter(python: str | None) -> str | None:
    """Links are not followed, since that would lead out of a virtualenv."""
    if not (given := python or os.environ.get(PYTHON_VARIABLE)):
        return None
    if (found := shutil.which(Path(given).expanduser())) is None:
        raise UsageError(f"{given} is not a program. Name a Python, such as .venv/bin/python.")
    return str(Path(found).absolute())


@cache
def bundled_folder(interpreter: str) -> Path:
    try:
        done = subprocess.run(
            [interpreter, "-B", "-P", "-c", _FIND_FOLDER],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=MIN_STARTUP_SECONDS,
            check=False,
        )
        if done.returncode == 0:
            return Path(literal_eval(done.stdout.splitlines()[-1]))
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
    except (OSError, subprocess.SubprocessError, LookupError, ValueError, SyntaxError) as error:
        cause = describe(error)
    raise UsageError(f"{interpreter} is no Python with ThinkingBox installed ({cause}).")


def _literal(part: str) -> str:
    return part.replace("{", "{{").replace("}", "}}")
