"""Translates upstream's model config. A field is honoured, or refused by name."""

from typing import Any, NoReturn
from urllib.parse import urlsplit

from thinkingbox_adapters.models.request_errors import is_retried
from thinkingbox_env.errors import UsageError
from thinkingbox_env.jsondata import JsonObject

_OWN_KEYS = {"mcp_proxy", "orchestrator", "agent_model", "user_model", "judge_model", "judge_type"}
# Upstream's type: our provider, and the end of the URL, which the provider adds back.
_TYPES = {
    "aoai": ("openai", "/chat/completions"),
    "aoai_responses": ("openai-responses", "/responses"),
    "anthropic": ("anthropic", "/v1/messages"),
}
_RENAMED = {
    "headers": "headers",
    "timeout": "timeout",
    "temperature": "temperature",
    "parallel_tool_calls": "parallel_tool_calls",
    "client_certificate": "client_certificate",
    "trust_ca_path": "ca_file",
    "max_completion_tokens": "max_tokens",
    "max_retries_server_error": "retries",
}
_SENT_AS_GIVEN = {
    "aoai": ("seed",),
    "aoai_responses": (),
    "anthropic": ("top_k", "top_p", "stop_sequences", "thinking", "output_config"),
}
_AZURE_CLASSES = {"az-cli": "AzureCliCredential", "managed-identity": "ManagedIdentityCredential"}
_AZURE_RESOURCE = "https://cognitiveservices.azure.com/"
_AZURE_API_VERSION = "2024-10-21"


class _Section:
    """A mapping whose fields are taken one by one, so that those left over can be refused."""

    def __init__(self, data: Any, name: str) -> None:
        if not isinstance(data, dict):
            raise UsageError(f"{name} must be a mapping.")
        self.left = {key: value for key, value in data.items() if value is not None}
        self._prefix = f"{name}." if name else ""

    def take(self, key: str, default: Any = None, kind: Any = object) -> Any:
        if key in self.left and not isinstance(self.left[key], kind):
            self.refuse(key, "has a value of the wrong type")
        return self.left.pop(key, default)

    def need(self, key: str) -> str:
        if key not in self.left:
            self.refuse(key, "is missing")
        if not isinstance(self.left[key], str):
            self.refuse(key, "must be text, so put it in quotes")
        return str(self.left.pop(key))

    def section(self, key: str) -> "_Section":
        return _Section(self.take(key), self._prefix + key)

    def only(self, key: str, value: Any) -> None:
        if self.take(key, value) != value:
            self.refuse(key, f"is supported only as {str(value).lower()}")

    def finish(self) -> None:
        for key in self.left:
            self.refuse(key, "is not supported")

    def refuse(self, key: str, why: str) -> NoReturn:
        raise UsageError(f"{self._prefix}{key} {why}.")


def is_upstream(data: JsonObject) -> bool:
    return not _OWN_KEYS.isdisjoint(data)


def roles_in(data: JsonObject) -> dict[str, JsonObject]:
    top = _Section(data, "")
    for key in ("mcp_proxy", "mcp_proxy_timeout", "mcp_proxy_use_dns_cache"):
        top.take(key)
    judge_type = top.take("judge_type", "legacy")
    if judge_type not in ("legacy", "motivation"):
        top.refuse("judge_type", "must be legacy or motivation")
    top.take("user_can_end_conversation", kind=bool)
    roles = {}
    if "orchestrator" in top.left:
        if "agent_model" in top.left:
            top.refuse("agent_model", "cannot stand beside orchestrator")
        orchestrator = top.section("orchestrator")
        orchestrator.only("type", "thinkingbox")
        roles["agent"] = _role(orchestrator.section("agent_model"))
        orchestrator.finish()
    for role in ("agent", "user", "judge"):
        if f"{role}_model" in top.left:
            roles[role] = _role(top.section(f"{role}_model"))
    if judge_type == "motivation":
        roles.setdefault("judge", {})["explains"] = True
    top.finish()
    return roles


def proxy_in(data: JsonObject) -> tuple[str | None, float | None]:
    """The Session Proxy's URL and time-out."""
    entry = data.get("mcp_proxy") or {}
    proxy = _Section({"endpoint_url": entry} if isinstance(entry, str) else entry, "mcp_proxy")
    url, timeout = proxy.take("endpoint_url", kind=str), proxy.take("timeout", kind=int | float)
    timeout = _Section(data, "").take("mcp_proxy_timeout", timeout, int | float)
    proxy.take("use_dns_cache")
    proxy.only("always_json_output", False)
    proxy.only("geteffects_proxy_info", False)
    proxy.finish()
    return url, timeout


def _role(model: _Section) -> JsonObject:
    kind = model.take("type", "aoai", str)
    if kind not in _TYPES:
        model.refuse("type", f"{kind!r} is not supported; use {', '.join(_TYPES)}")
    fields: JsonObject = {"model": f"{_TYPES[kind][0]}:{model.need('deployment')}"}
    # Where the file is silent, upstream samples every role at 1 or leaves it to Anthropic.
    fields["temperature"] = None if kind == "anthropic" else 1.0
    fields |= _address(model, kind) | _credential(model)
    fields |= {
        ours: model.take(theirs) for theirs, ours in _RENAMED.items() if theirs in model.left
    }
    fields["parameters"] = {k: model.take(k) for k in _SENT_AS_GIVEN[kind] if k in model.left}
    if kind != "anthropic":
        _add_reasoning(model, kind, fields)
    for name in model.take("disabled_params", (), list) if kind == "aoai" else ():
        if name in _RENAMED or name == "reasoning_effort":
            fields[_RENAMED.get(name, name)] = None
        elif name == "seed":
            fields["parameters"].pop(name, None)
        elif name != "response_format":
            model.refuse("disabled_params", f"cannot disable {name!r}")
    for status in model.take("retryable_server_errors", (), list):
        if not str(status).startswith("5") and not (isinstance(status, int) and is_retried(status)):
            model.refuse("retryable_server_errors", f"cannot include {status!r}")
    # Connections are kept open, so there are no look-ups to cache.
    model.take("use_dns_cache")
    model.finish()
    return fields


def _address(model: _Section, kind: str) -> JsonObject:
    version = str(model.take("api_version", _AZURE_API_VERSION))
    if "endpoint_url" not in model.left and "account_name" in model.left and kind != "anthropic":
        account = model.need("account_name")
        return {"base_url": f"https://{account}.openai.azure.com/openai", "api_version": version}
    model.take("account_name")
    ending = _TYPES[kind][1]
    given = model.need("endpoint_url")
    try:
        url = urlsplit(given)
    except ValueError:
        model.refuse("endpoint_url", "is not a URL")
    if not url.path.rstrip("/").endswith(ending):
        model.refuse("endpoint_url", f"must end in {ending}")
    return {"base_url": url._replace(path=url.path.rstrip("/").removesuffix(ending)).geturl()}


def _credential(model: _Section) -> JsonObject:
    if "credential" not in model.left:
        return {}
    if model.left["credential"] == "az-cli":
        model.left["credential"] = {"type": "az-cli"}
    credential = model.section("credential")
    kind = credential.take("type", "api-key", str)
    if kind == "api-key":
        key = credential.need("api_key")
        credential.finish()
        return {"api_key": key}
    if kind == "azure-identity":
        name, scope = credential.need("name"), credential.need("scope")
        return {"azure_credential": {"name": name, "scope": scope, "arguments": credential.left}}
    if kind not in _AZURE_CLASSES:
        credential.refuse("type", "is not one that upstream defines")
    scope = credential.take("resource", _AZURE_RESOURCE, str).rstrip("/") + "/.default"
    # A token is renewed when it says that it expires.
    credential.take("duration")
    arguments = {"client_id": credential.take("client_id")} if kind == "managed-identity" else {}
    credential.finish()
    name = _AZURE_CLASSES[kind]
    return {"azure_credential": {"name": name, "scope": scope, "arguments": arguments}}


def _add_reasoning(model: _Section, kind: str, fields: JsonObject) -> None:
    is_reasoning, effort = model.take("is_reasoning", False, bool), model.take("reasoning_effort")
    if is_reasoning:
        fields["reasoning_effort"] = effort
    if kind == "aoai_responses":
        model.only("use_stateful_protocol", False)
        source = model.take("reasoning_source", "summary")
        if is_reasoning:
            fields["system_role"] = "developer"
        if is_reasoning and source == "summary":
            fields["parameters"]["reasoning"] = {"summary": "detailed"}
