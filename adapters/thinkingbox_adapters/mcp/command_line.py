"""The words of an agent's command, checked before any episode is spent on them."""

import hashlib
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from thinkingbox_adapters.commands import SCRIPT_SUFFIXES, words_of
from thinkingbox_adapters.mcp.redaction import MAY_BE_SECRET, SURELY_SECRET, redacted
from thinkingbox_env.errors import UsageError
from thinkingbox_env.jsondata import JsonObject, digest

_ADDRESSES = ("{mcp_url}", "{mcp_config}")
_PLACEHOLDERS = (*_ADDRESSES, "{prompt_file}")
_LIKE_A_PLACEHOLDER = re.compile(r"(?<!\$)\{(mcp|prompt)[\w-]*\}")
_SHELL_WORDS = ("|", "||", "&&", ";", "<", ">", ">>", "2>", "2>&1")
_CODE_SUFFIXES = (*SCRIPT_SUFFIXES, ".jar")


class CommandLine:
    def __init__(self, command: str | Sequence[str]) -> None:
        try:
            words = words_of(command)
        except ValueError as error:
            raise UsageError(f"Cannot read the agent's command: {error}.") from None
        _check(words)
        # `Path` would drop a leading `./`, and the program would be looked for on PATH.
        if (program := shutil.which(os.path.expanduser(words[0]))) is None:  # noqa: PTH111
            raise UsageError(f"The agent's command {words[0]!r} was not found, or cannot be run.")
        self._written = words
        # It runs in a folder of its own, where the names of files here would mean nothing.
        self._words = [str(Path(program).absolute()), *map(_absolute, words[1:])]

    @property
    def takes_prompt_file(self) -> bool:
        return any("{prompt_file}" in word for word in self._written)

    def filled(self, **values: object) -> list[str]:
        placeholder = re.compile("|".join(map(re.escape, _PLACEHOLDERS)))
        return [
            placeholder.sub(lambda found: str(values[found[0][1:-1]]), word) for word in self._words
        ]

    def settings(self) -> JsonObject:
        shown = shlex.join(redacted(self._written, MAY_BE_SECRET))
        # A word that is hidden only for safety, as after `--sort-key`, is still compared.
        source = [redacted(self._written, SURELY_SECRET), list(self._code_digests())]
        return {"name": re.sub(r"'(\{\w+\})'", r"\1", shown), "source": digest(source)[:16]}

    def _code_digests(self) -> Iterator[str]:
        """Of the files that are the agent's code. Others may be logs, which change as it runs."""
        program, *arguments = self._words
        leading = [word for word in arguments if not word.startswith("-")][:1]
        # A binary on PATH is an interpreter, and one that is named by its path may be the agent.
        leading += [program] if "/" in self._written[0] else []
        for word in self._words:
            if not (os.path.isabs(word) and os.path.isfile(word)):  # noqa: PTH113, PTH117
                continue
            with suppress(OSError), Path(word).open("rb") as file:
                is_run = word in leading and not Path(word).suffix
                if is_run or word.endswith(_CODE_SUFFIXES) or file.peek(2).startswith(b"#!"):
                    yield hashlib.file_digest(file, "sha256").hexdigest()


def _check(words: list[str]) -> None:
    written = " ".join(words)
    for found in _LIKE_A_PLACEHOLDER.finditer(written):
        if found[0] not in _PLACEHOLDERS:
            raise UsageError(f"{found[0]} is no placeholder. They are {', '.join(_PLACEHOLDERS)}.")
    if not any(address in written for address in _ADDRESSES):
        raise UsageError("The agent's command needs {mcp_url} or {mcp_config} to find its tools.")
    if shell := next((word for word in words if word in _SHELL_WORDS), None):
        raise UsageError(f"The agent's command runs without a shell. For {shell}, use sh -c '...'.")
    if re.match(r"\w+=", words[0]):
        raise UsageError("The agent's command runs without a shell. Put env before NAME=VALUE.")


def _absolute(word: str) -> str:
    """A bare word such as `run` is left alone, even if a file has that name."""
    flag, equals, value = word.partition("=") if word.startswith("-") else ("", "", word)
    # Unlike `Path`, `os.path` takes a word of any length, and keeps a closing slash.
    is_path = re.search(r"[./]", value) and os.path.exists(value)  # noqa: PTH110
    return flag + equals + os.path.join(Path.cwd(), value) if is_path else word  # noqa: PTH118
