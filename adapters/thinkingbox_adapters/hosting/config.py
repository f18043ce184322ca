"""servers.yaml: how each tool server is started or reached."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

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


def load_servers(path: Path, checkout: Path) -> dict[str, ServerConfig]:
    """The servers that the file names. None of their code runs."""
    document = load_literal(read_text(path), str(path), allow_duplicates=True) or {}
    entries = (document.get("servers") or {}) if isinstance(document, dict) else None
    if not isinstance(entries, dict):
        raise UsageError(f"{path} must hold `servers:`, a mapping from names to settings.")
    checkout = checkout.resolve()
    import_paths = _import_paths(checkout / "servers")
    return {
        str(name): _read_entry(entry, f"{path}, server {name!r}", checkout, import_paths)
        for name, entry in entries.items()
    }


def _read_entry(
    entry: object, where: str, checkout: Path, import_paths: tuple[Path, ...]
) -> ServerConfig:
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
    return ProcessConfig(
        command=process.command,
        env=tuple(process.env.items()),
        cwd=checkout / (process.cwd or ""),
        checkout=checkout,
        import_paths=import_paths,
    )


def _import_paths(servers: Path) -> tuple[Path, ...]:
    """Each project folder under servers/ (or its src/), then servers/ itself."""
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
