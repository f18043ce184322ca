"""One attempt at a request, through the provider's SDK."""

import json
import ssl
import threading
from importlib import import_module
from typing import Any

import httpx2
from pydantic_core import to_json

from thinkingbox_adapters.models.access import Access, azure_tokens
from thinkingbox_adapters.models.request_errors import Kind, RequestError, read_failure
from thinkingbox_adapters.models.spec import ModelSpec
from thinkingbox_env.errors import describe
from thinkingbox_env.jsondata import JsonObject

_CONNECT_TIMEOUT_SECONDS = 10
# Given no key, an SDK would look for one of its own, and send it to whichever endpoint this is.
_NO_KEY = "none"
_JSON_HEADERS = {"Accept": "application/json", "Content-Type": "application/json"}
_SDK_HEADERS = {"anthropic": {"anthropic-version": "2026-10-21"}}


class SdkClient:
    """An SDK's client, which any number of threads may share."""

    def __init__(self, sdk: str, spec: ModelSpec, access: Access) -> None:
        self.secrets = list(access.secrets)
        self._sdk = import_module(sdk)
        self._spec = spec
        self._tokens: Any = None
        self._token_lock = threading.Lock()
        timeout = httpx2.Timeout(spec.timeout, connect=_CONNECT_TIMEOUT_SECONDS)
        # Anthropic's own sets TCP keep-alive, without which networks drop a long, silent request.
        self._http: httpx2.Client = self._sdk.DefaultHttpxClient(
            timeout=timeout,
            follow_redirects=False,
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
            verify=_tls(spec),
            trust_env=not access.is_local,
            event_hooks={"request": [] if access.is_usual else [self._send_only_ours]},
        )
        client_type = self._sdk.Anthropic if sdk == "anthropic" else self._sdk.OpenAI
        self._client = client = client_type(
            api_key=access.key or _NO_KEY,
            base_url=access.url,
            default_headers=access.headers,
            default_query=access.query,
            timeout=timeout,
            # The SDKs retry an exhausted quota or an overflow, and do not retry a broken body.
            max_retries=0,
            http_client=self._http,
        )
        self._headers = httpx2.Headers({**_JSON_HEADERS, "User-Agent": client.user_agent})
        for headers in (_SDK_HEADERS.get(sdk, {}), client.auth_headers, access.headers):
            for name, value in headers.items():
                self._headers[name] = value

    def _send_only_ours(self, request: httpx2.Request) -> None:
        """Write the headers anew: the SDKs add some from the environment, with no switch."""
        ours = self._headers.copy()
        if self._spec.azure_credential:
            ours["Authorization"] = request.headers["Authorization"]
        plain = self._http.build_request("POST", request.url, content=request.content, headers=ours)
        request.headers = plain.headers

    def post(self, path: str, body: JsonObject) -> JsonObject:
        """The reply as plain JSON: the SDKs' types lack fields that other servers use."""
        options = {"headers": self._azure_header()}
        content = to_json(body)  # The SDKs' own encoding would be a third of a request's cost.
        try:
            response = self._client.post(
                path, content=content, cast_to=httpx2.Response, options=options
            )
        except self._sdk.APIStatusError as error:
            refusal = error.response
            raise read_failure(refusal.status_code, refusal.text, refusal.headers) from None
        except (self._sdk.APIConnectionError, httpx2.HTTPError) as error:
            raise self._transport_failure(error.__cause__ or error) from None
        try:
            reply = json.loads(response.text)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise RequestError(Kind.UNSTEADY, f"the reply is not a JSON object: {response.text}")
        return reply

    def _transport_failure(self, cause: BaseException) -> RequestError:
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return RequestError(Kind.UNREACHABLE, f"cannot connect ({describe(cause)})")
        if isinstance(cause, httpx2.TimeoutException):
            return RequestError(Kind.TIMEOUT, f"no reply within {self._spec.timeout:g} s")
        return RequestError(Kind.UNSTEADY, f"the reply was cut off ({describe(cause)})")

    def _azure_header(self) -> dict[str, str]:
        if (credential := self._spec.azure_credential) is None:
            return {}
        with self._token_lock:
            try:
                self._tokens = self._tokens or azure_tokens(credential)
                token = self._tokens()
            except Exception as error:
                text = f"cannot sign in to Azure ({describe(error)})"
                raise RequestError(Kind.UNREACHABLE, text) from None
            if token not in self.secrets:
                self.secrets.append(token)
        return {"Authorization": f"Bearer {token}"}


def _tls(spec: ModelSpec) -> ssl.SSLContext | bool:
    if not spec.ca_file and not spec.client_certificate:
        return True
    context = ssl.create_default_context(cafile=spec.ca_file)
    if spec.client_certificate:
        context.load_cert_chain(spec.client_certificate)
    return context
