"""The settings of one model role."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field, JsonValue, SecretStr, ValidationError, field_validator

from thinkingbox_adapters.models.free_form import FreeForm
from thinkingbox_env.errors import UsageError, did_you_mean, list_problems
from thinkingbox_env.plugins import installed
from thinkingbox_env.records.transcript import Frozen

PATH_FIELDS = ("prompt", "ca_file", "client_certificate")

# These would replace the conversation, change the reply's form, or be stored though secret.
_RESERVED_PARAMETERS = ("api_key", "input", "messages", "model", "stream", "system", "tools")


class AzureCredential(Frozen):
    name: str = "DefaultAzureCredential"
    """A class of `azure.identity`."""
    scope: str = "https://cognitiveservices.azure.com/.default"
    arguments: FreeForm = Field(default={}, repr=False)


class ModelSpec(Frozen):
    """A field that is left out takes the role's published setting; None leaves it unsent."""

    model_config = ConfigDict(hide_input_in_errors=True, allow_inf_nan=False)

    model: str
    base_url: SecretStr | None = None
    api_version: str | None = None
    api_key: SecretStr | None = None
    api_key_env: str | None = None
    azure_credential: AzureCredential | None = None
    headers: dict[str, SecretStr] = {}
    ca_file: Path | None = None
    client_certificate: Path | None = None
    timeout: float = Field(default=600, gt=0, le=86_400)
    retries: int = Field(default=15, ge=0)

    temperature: float | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=1)
    reasoning_effort: str | None = None
    parallel_tool_calls: bool | None = False
    system_role: Literal["system", "developer"] = "system"
    one_system_message: bool = False
    strict_tools: bool | None = None
    ordinary_stops: tuple[str, ...] = ()
    parameters: FreeForm = {}
    prompt: Path | None = None
    explains: bool = False

    @field_validator("model")
    @classmethod
    def _names_a_provider(cls, model: str) -> str:
        provider, _, name = model.partition(":")
        if wire_of(provider) is None or not name:
            forms = ", ".join(f"{each}:MODEL" for each in installed("models") if wire_of(each))
            raise ValueError(f"use one of {forms}, not {model!r}")
        return model

    @field_validator("parameters")
    @classmethod
    def _only_adds(cls, parameters: dict[str, JsonValue]) -> dict[str, JsonValue]:
        for name in parameters:
            if name in _RESERVED_PARAMETERS or name == "temperature":
                raise ValueError(f"{name} cannot be set here")
        return parameters

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def model_id(self) -> str:
        return self.model.partition(":")[2]


def wire_of(provider: str) -> Any:
    """The `Wire` of an installed provider. None for one that takes no settings from here."""
    try:
        return installed("models")[provider].load().wire
    except Exception:  # A broken provider is reported when it is used.
        return None


def read_spec(role: str, fields: Mapping[str, Any]) -> ModelSpec:
    for name in fields:
        if name not in ModelSpec.model_fields:
            hint = did_you_mean(str(name), ModelSpec.model_fields)
            raise UsageError(
                f"{role}.{name} is not a setting.{hint} To send it with each request, "
                f"put it under {role}.parameters."
            )
    if "model" not in fields:
        raise UsageError(f"The {role} has settings but no model: add --{role} openai:MODEL.")
    try:
        spec = ModelSpec.model_validate(fields)
    except ValidationError as error:
        raise UsageError(f"The {role}'s settings are wrong: {list_problems(error)}.") from None
    if role == "agent" and spec.prompt:
        raise UsageError("agent.prompt is not a setting: an agent's instructions are the task's.")
    if role != "judge" and spec.explains:
        raise UsageError(f"{role}.explains is not a setting: only the judge gives reasons.")
    return spec
