"""Turns a server's failure into an error for the operator, without the expected state."""

import json
import re

from thinkingbox_adapters.hosting.connection import ServerFailure, ServerSilent
from thinkingbox_env.errors import BackendError, ThinkingBoxError, missing_extra
from thinkingbox_env.jsondata import leaves

BENCH_MODULES = ("fastmcp", "odata_query", "dateutil", "typesense")
_MISSING_MODULE = re.compile(r"No module named '(\w+)'")
# Pydantic shortens the input that it quotes, so no exact match would find it.
_QUOTED_INPUT = re.compile(r"input_value=.*?(?=, input_type=|$)", re.MULTILINE)
_NEEDS_FRAMEWORK = (
    "It imports ThinkingBox: in servers.yaml, put a Python that has that installed in place of "
    "{python}."
)
_SHOWN_LINES = 12
_SHOWN_CHARACTERS = 2000


class ServerTimeout(BackendError):
    """A tool server gave no answer in time, and was stopped."""


def explain(server: str, failure: ServerFailure, configs: object) -> ThinkingBoxError:
    for module in _MISSING_MODULE.findall(failure.output):
        if module in BENCH_MODULES:
            return missing_extra("bench", f"The tool server {server!r}, which imports {module},")
    said = quote_output(failure.output, configs)
    if "No module named 'thinkingbox'" in failure.output:
        said = f" {_NEEDS_FRAMEWORK}{said}"
    kind = ServerTimeout if isinstance(failure, ServerSilent) else BackendError
    return kind(f"The tool server {server!r} {failure.what}.{said}")


def quote_output(output: str, configs: object) -> str:
    """The last lines that a server wrote, to append to an error; "" if there are none."""
    lines = _redact(output, configs).strip().splitlines()
    return " It said:\n" + "\n".join(lines[-_SHOWN_LINES:])[-_SHOWN_CHARACTERS:] if lines else ""


def _redact(text: str, configs: object) -> str:
    text = _QUOTED_INPUT.sub("input_value=...", text)
    spellings = {
        spelling
        for value in (str(leaf) for _, leaf in leaves(configs) if leaf is not None)
        for spelling in (value, repr(value)[1:-1], json.dumps(value)[1:-1])
        if spelling.strip() and spelling in text
    }
    for spelling in sorted(spellings, key=len, reverse=True):
        # A short value counts only as a whole word, or it would eat into every other word.
        pattern = re.escape(spelling)
        text = re.sub(pattern if len(spelling) > 7 else rf"(?<!\w){pattern}(?!\w)", "...", text)
    return text
