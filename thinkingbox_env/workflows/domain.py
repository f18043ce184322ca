"""A business, as its author declares it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import ModuleType
from typing import Any

from thinkingbox_env.errors import TaskError
from thinkingbox_env.workflows.programs import Program
from thinkingbox_env.workflows.tools import Tool


@dataclass(frozen=True, kw_only=True)
class Domain:
    """A business's tables and tools. Bind one to the name `domain` in a folder's `domain.py`.

    Beside it go `tasks/*.yaml` and, if wanted, `seed.yaml` (rows that every task starts with),
    `policy/*.md` (what `search_policy` searches) and `distractors.yaml`.
    """

    instructions: str
    """Who the agent is, and what it is there to do."""
    tools: Sequence[Callable[..., Any] | ModuleType | Program]
    """Tools, modules whose tools are all taken, and programs such as an `McpServer`."""
    now: datetime | str
    """The date and time at which every task takes place."""
    tables: Any = None
    """A SQLAlchemy declarative base or `MetaData`."""
    database: str | None = field(default=None, repr=False)
    """A PostgreSQL URL, or a SQLite file relative to the folder. It is copied, never written."""
    copies: str | None = field(default=None, repr=False)
    """The URL of another PostgreSQL server, on which to make the copies."""
    ignore: Sequence[str] = ()
    """`table.field`, `table` or a glob that is not graded, as columns marked `IGNORED` are not."""
    references: Mapping[str, str | None] = field(default_factory=dict)
    """`table.field` -> the table whose key it holds with no foreign key, or None to deny that."""
    checks: Sequence[Callable[..., Any]] = ()
    """Functions of the changes and the transcript, which a task may `require` by name."""

    @property
    def programs(self) -> list[Program]:
        return [entry for entry in self.tools if isinstance(entry, Program)]

    @property
    def is_on_postgres(self) -> bool:
        return re.match(r"postgres(ql)?(\+\w+)?://", str(self.database)) is not None

    @property
    def service_database(self) -> str | None:
        """The name of the one copy, if a program is running already."""
        names = {program.database for program in self.programs} - {None}
        if len(names) > 1:
            raise TaskError("The domain's running services must all use one database.")
        return next(iter(names), None)

    def all_tools(self) -> dict[str, Tool[..., Any]]:
        tools: dict[str, Tool[..., Any]] = {}
        for entry in self.tools:
            if isinstance(entry, ModuleType):
                found = [value for value in vars(entry).values() if isinstance(value, Tool)]
            elif isinstance(entry, Tool):
                found = [entry]
            elif isinstance(entry, Program):
                found = []
            elif inspect.isfunction(entry) and not (plain := Tool(entry)).takes_context:
                found = [plain]
            else:
                raise TaskError(f"{getattr(entry, '__name__', entry)} is not a tool. Add @tool.")
            for each in found:
                if tools.setdefault(each.name, each) is not each:
                    raise TaskError(f"Two tools are named {each.name}.")
        return tools

    def all_checks(self) -> dict[str, Callable[..., Any]]:
        checks: dict[str, Callable[..., Any]] = {}
        for each in self.checks:
            if not inspect.isfunction(each) or inspect.iscoroutinefunction(each):
                raise TaskError(f"A check is a plain function, unlike {each!r}.")
            if checks.setdefault(each.__name__, each) is not each:
                raise TaskError(f"Two checks are named {each.__name__}.")
        return checks
