"""The starting point for a domain on a database and a program that the user already has."""

import json
import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from thinkingbox_adapters.scaffold import SECRET_SUFFIX, write_domain
from thinkingbox_adapters.systems import McpServer, RestApi
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.workflows.domain import Domain
from thinkingbox_env.workflows.loaded_domain import LoadedDomain

FIRST_TASK = "change-nothing"
_INSTRUCTIONS = "You are a support agent. Use your tools to do what the customer asks."
_HOLDS_PASSWORD = re.compile(r"://[^/@]*:[^/@]*@|password=")
_DOMAIN = """\
{imports}from thinkingbox_adapters.systems import {kind}
from thinkingbox_env import Domain

domain = Domain(
    instructions={instructions},
    now={now},
{databases}
    tools=[
        {kind}(
{arguments}
        )
    ],
)
"""
_TASK = """\
# yaml-language-server: $schema=../task.schema.json
about: A question changes no record.
query: What can you do for me? Please don't change anything yet.
expect: no_change

# For a task that does change records, replace `expect` with the calls that do it right,
# or record them with `tbenv play --save`:
#
# reference:
{calls}
"""


@dataclass(frozen=True, repr=False)
class System:
    """Paths in it are relative to the working directory."""

    database: str
    copies: str | None
    command: str
    variable: str
    document: str | None
    """Where a REST service's OpenAPI document is. None for an MCP server."""

    @property
    def kind(self) -> type[McpServer] | type[RestApi]:
        return McpServer if self.document is None else RestApi

    def databases(self, folder: Path) -> dict[str, str]:
        file = self.database.removeprefix("sqlite:///")
        found = {"database": self.database if "://" in file else _seen_from(folder, file)}
        return found | ({"copies": self.copies} if self.copies else {})

    def arguments(self, folder: Path) -> JsonObject:
        found: JsonObject = {"command": self.command, "env": {self.variable: "{database_url}"}}
        if (document := self.document) is not None:
            found["openapi"] = (
                _seen_from(folder, document) if Path(document).is_file() else document
            )
        return found | {"cwd": _seen_from(folder, ".")}


def create_system_domain(folder: Path, system: System) -> list[Path]:
    """It is tried first, so that a wrong URL or command leaves no files."""
    folder, now = folder.expanduser(), f"{datetime.now(UTC):%Y-%m-%dT%H:00Z}"
    tried = _tried(system, now)
    databases = system.databases(folder)
    hidden = {name: url for name, url in databases.items() if _HOLDS_PASSWORD.search(url)}
    settings = {name: _literal(url) for name, url in databases.items()} | {
        name: f'Path(__file__).with_name("{name}{SECRET_SUFFIX}").read_text().strip()'
        for name in hidden
    }
    arguments = system.arguments(folder).items()
    files = {
        "domain.py": _DOMAIN.format(
            imports="from pathlib import Path\n\n" if hidden else "",
            kind=system.kind.__name__,
            instructions=_literal(_INSTRUCTIONS),
            now=_literal(now),
            databases="\n".join(f"    {name}={value}," for name, value in settings.items()),
            arguments="\n".join(f"{' ' * 12}{name}={_literal(v)}," for name, v in arguments),
        ),
        f"tasks/{FIRST_TASK}.yaml": _first_task(tried),
        **{f"{name}{SECRET_SUFFIX}": f"{url}\n" for name, url in hidden.items()},
        **({".gitignore": f"*{SECRET_SUFFIX}\n"} if hidden else {}),
    }
    return write_domain(folder, {folder / name: text for name, text in files.items()})


def _tried(system: System, now: str) -> LoadedDomain:
    with TemporaryDirectory() as empty:
        folder = Path(empty)
        databases = system.databases(folder)
        domain = Domain(
            instructions=_INSTRUCTIONS,
            now=now,
            database=databases["database"],
            copies=databases.get("copies"),
            tools=[system.kind(**system.arguments(folder))],
        )
        loaded = LoadedDomain(domain, folder)
    loaded.backend.release()
    return loaded


def _first_task(domain: LoadedDomain) -> str:
    calls = []
    for name, spec in domain.tools.specs.items():
        arguments = ", ".join(f"{each}: ..." for each in spec.input_schema.get("required", ()))
        calls.append(f"#   - {name}: {{{arguments}}}")
    return _TASK.format(calls="\n".join(calls))


def _seen_from(folder: Path, path: str) -> str:
    return os.path.relpath(Path(path).expanduser().resolve(), folder.resolve())


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
