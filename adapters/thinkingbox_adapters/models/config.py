"""The file that sets up a run's models, in this package's format or in upstream's."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from thinkingbox_adapters.models import upstream_config
from thinkingbox_adapters.models.agent import ModelAgent
from thinkingbox_adapters.models.judge import ModelJudge
from thinkingbox_adapters.models.spec import PATH_FIELDS, read_spec
from thinkingbox_adapters.models.user import ModelUser
from thinkingbox_env.errors import UsageError, did_you_mean
from thinkingbox_env.files.text import read_text
from thinkingbox_env.files.yaml_literal import load_literal
from thinkingbox_env.files.yaml_typed import load_typed
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once
from thinkingbox_env.records.usage import ROLES


@dataclass(frozen=True)
class RunConfig:
    """A role is made when it is first read, so one that goes unused needs no key."""

    settings: Mapping[str, JsonObject] = field(default_factory=dict, repr=False)
    """By role: the fields of a `ModelSpec`."""
    proxy: str | None = field(default=None, repr=False)
    proxy_timeout: float | None = None
    user_can_end_conversation: bool | None = None

    @once
    def agent(self) -> ModelAgent | None:
        fields = self.settings.get("agent")
        return ModelAgent(read_spec("agent", fields)) if fields else None

    @once
    def user(self) -> ModelUser | None:
        fields = self.settings.get("user")
        return ModelUser(read_spec("user", fields)) if fields else None

    @once
    def judge(self) -> ModelJudge | None:
        fields = self.settings.get("judge")
        return ModelJudge(read_spec("judge", fields)) if fields else None


def load_config(path: str | os.PathLike[str]) -> RunConfig:
    file = Path(path).expanduser()
    text = read_text(file)
    data = load_literal(text, str(file))
    try:
        if not isinstance(data, dict) or not data:
            raise UsageError("expected a mapping with agent, user or judge.")
        if upstream_config.is_upstream(data):
            data = load_typed(text, str(file))  # That format has YAML's own typing.
            config = RunConfig(
                upstream_config.roles_in(data),
                *upstream_config.proxy_in(data),
                data.get("user_can_end_conversation"),
            )
        else:
            config = RunConfig(_roles_in(data, file.parent))
        for role, fields in config.settings.items():
            if "model" in fields:
                read_spec(role, fields)
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None
    return config


def _roles_in(data: JsonObject, folder: Path) -> dict[str, JsonObject]:
    roles: dict[str, JsonObject] = {}
    for role, entry in data.items():
        if role not in ROLES:
            hint = did_you_mean(str(role), ROLES)
            raise UsageError(f"{role} is not one of {', '.join(ROLES)}.{hint}")
        if not isinstance(entry, str | dict):
            raise UsageError(f"{role} must be a name such as openai:MODEL, or a mapping.")
        roles[str(role)] = fields = {"model": entry} if isinstance(entry, str) else dict(entry)
        for name in PATH_FIELDS:
            if isinstance(fields.get(name), str):
                fields[name] = folder / Path(fields[name]).expanduser()
    return roles
