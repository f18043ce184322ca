"""servers.yaml: how each tool server is started or reached."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from thinkingbox_env.errors import UsageError
from thinkingbox_env.files.text import read_text
from thinkingbox_env.files.yaml_literal import load_literal


@dataclass(frozen=True)
class ProcessConfig:
    command: tuple[str, ...]
    """As written: placeholders are filled at launch, so an unused server needs no variables."""
    env: tuple[tuple[str, str], ...] = field(repr=False)
    cwd: Path
    checkout: Path
    import_paths: tuple[Path, ...]
    is_bundled: bool = False
    """ThinkingBox's own Python runs it. That can run our start-up code, but not pin the clock."""


class RemoteConfig(BaseModel):
    model_config = ConfigDict(frozen=True)

    endpoint: str = Field(pattern=r"^https?://")
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    timeout: float = Field(default=60.0, gt=0)
    transport: Literal["streamable-http", "sse"] = "streamable-http"
    credential: Any = Field(default=None, repr=False)


class _ProcessEntry(BaseModel):
    command: Annotated[tuple[str, ...], Field(min_length=1)]
    env: dict[str, str] = Field(default_factory=dict)
    cwd: str | None = None
    transport: Literal["stdio"] = "stdio"


ServerConfig: TypeAlias = ProcessConfig | RemoteConfig


class Servers(dict[str, ServerConfig]):
    """The servers of a servers.yaml, by name."""

    allows_bundled = True
    """Any other name is taken for a server that is bundled with ThinkingBox."""


def load_servers(path: Path, checkout: Path, cwd: Path | None = None) -> Servers:
    """None of their code runs. They start in `cwd`, or relative to it; by default, the checkout."""
    document = load_literal(read_text(path), str(path), allow_duplicates=True) or {}
    entries = (document.get("servers") or {}) if isinstance(document, dict) else None
    if not isinstance(entries, dict):
        raise UsageError(f"{path} must hold `servers:`, a mapping from names to settings.")
    checkout = checkout.resolve()
    # A file of another checkout means the code beside it.
    beside = path.resolve().parent
    own = import_paths(beside.parent) if beside.name == "servers" else ()
    paths = tuple(dict.fromkeys([*own, *import_paths(checkout)]))
    place = ProcessConfig((), (), cwd or checkout, checkout, paths)
    servers = Servers(
        (str(name), _read_entry(entry, f"{path}, server {name!r}", place))
        for name, entry in entries.items()
    )
    try:
        allows = document.get("use_internal_servers", True)
        servers.allows_bundled = TypeAdapter(bool).validate_python(allows)
    except ValidationError:
        raise UsageError(f"{path}: use_internal_servers must be true or false.") from None
    return servers


def _read_entry(entry: object, where: str, place: ProcessConfig) -> ServerConfig:
    if not isinstance(entry, dict):
        raise UsageError(f"{where}: expected a mapping of settings.")
    kind = entry.get("type", "mcp-remote" if "endpoint" in entry else "mcp-process")
    if kind not in ("mcp-process", "mcp-remote"):
        raise UsageError(f"{where}: type must be mcp-process or mcp-remote, not {kind!r}.")
    try:
        if kind == "mcp-remote":
            return RemoteConfig.model_validate(entry)
        process = _ProcessEntry.model_validate(entry)
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"{where}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    cwd = place.cwd / (process.cwd or "")
    return replace(place, command=process.command, env=tuple(process.env.items()), cwd=cwd)


def import_paths(checkout: Path) -> tuple[Path, ...]:
    """Each project folder under servers/ (or its src/), then servers/ itself."""
    servers = checkout / "servers"
    if not servers.is_dir():
        return ()
    projects = [
        project / "src" if (project / "src").is_dir() else project
        for project in sorted(servers.iterdir())
        if project.is_dir()
        and not project.name.startswith((".", "__"))
        and not (project / "__init__.py").exists()
    ]
    return (*projects, servers)
