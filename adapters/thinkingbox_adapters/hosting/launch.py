"""The command line and environment of a server process."""

import json
import os
import shutil
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from thinkingbox_adapters.hosting.config import ProcessConfig
from thinkingbox_env.errors import UsageError
from thinkingbox_env.files.cache import cache_dir
from thinkingbox_env.jsondata import JsonObject

# Importing a large server on a busy machine is slow, however short the tool timeout is.
MIN_STARTUP_SECONDS = 120.0

_INSIDE = Path(__file__).with_name("inside")


@dataclass(frozen=True)
class Launch:
    command: list[str]
    env: dict[str, str]
    cwd: Path
    now: datetime | None
    import_paths: list[str]
    target_index: int | None
    """Where `-m` or the script stands in `command`, if our start-up code can go before it."""

    def argv(self, settings: JsonObject, keep_fd: int | None = None) -> list[str]:
        """What to execute. `settings` reach inside/start.py in a Python server."""
        command = self.command
        if self.target_index is not None:
            now = self.now.astimezone(UTC).isoformat() if self.now else None
            command = [
                *command[: self.target_index],
                "-P",
                str(_INSIDE / "boot.py"),
                json.dumps({**settings, "now": now, "import_paths": self.import_paths}),
                *command[self.target_index :],
            ]
        if os.name != "posix":  # On Windows the SDK's job object ends the server with us.
            return command
        guard = [sys.executable, "-I", "-S", str(_INSIDE / "guard.py")]
        return [*guard, str(os.getpid()), str(keep_fd or ""), *command]


def prepare_launch(name: str, config: ProcessConfig, now: datetime | None) -> Launch:
    env = {**os.environ, "THINKINGBOX_DATA": str(config.checkout)}
    command = [_fill(name, part, env) for part in config.command]
    env.update(config.env)
    import_paths = [str(path) for path in config.import_paths]
    env["PYTHONPATH"] = os.pathsep.join(filter(None, [*import_paths, env.get("PYTHONPATH")]))
    # Bytecode is kept, but out of the checkout.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    if not env.get("PYTHONPYCACHEPREFIX"):
        env["PYTHONPYCACHEPREFIX"] = str(cache_dir().absolute() / "bytecode")
    env.setdefault("FASTMCP_LOG_LEVEL", "WARNING")
    env.setdefault("FASTMCP_CHECK_FOR_UPDATES", "off")
    if not config.cwd.is_dir():
        raise UsageError(f"Server {name!r}: its cwd, {config.cwd}, is not a folder.")
    is_python = config.is_bundled or _is_our_python(command[0], env)
    target_index = _find_target(command) if is_python else None
    now = None if config.is_bundled else now
    return Launch(command, env, config.cwd, now, import_paths, target_index)


def _fill(name: str, part: str, env: dict[str, str]) -> str:
    try:
        return part.format(python=sys.executable, env=env)
    except (LookupError, ValueError, AttributeError) as error:
        raise UsageError(
            f"Server {name!r}: cannot fill in {part!r} ({error}). A command may use {{python}} "
            "and {env[NAME]}, for a variable that is set; double any other braces."
        ) from None


def _is_our_python(program: str, env: dict[str, str]) -> bool:
    if program == sys.executable:
        return True
    found = shutil.which(program, path=env.get("PATH"))
    ours = Path(sys.executable)
    # Virtualenvs share one binary, so the folder must match too.
    return found is not None and Path(found).parent == ours.parent and ours.samefile(found)


def _find_target(command: list[str]) -> int | None:
    index = 1
    while index < len(command):
        word = command[index]
        if word in ("-m", "-c"):
            return index if index + 1 < len(command) else None
        if not word.startswith("-"):
            return index
        index += 2 if word in ("-X", "-W") else 1
    return None
