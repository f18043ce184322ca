"""An agent in any language, as a command that is started for each episode and speaks MCP."""

import json
import math
import os
import re
import selectors
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from thinkingbox_adapters.commands import under_keeper
from thinkingbox_adapters.mcp.command_line import CommandLine
from thinkingbox_env.episode.tool_view import ToolView
from thinkingbox_env.errors import EpisodeStateError, ModelError, UsageError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.limits import MAX_AGENT_LOG_BYTES, MAX_MESSAGE_CHARACTERS
from thinkingbox_env.runs.agents.attempt import Attempt
from thinkingbox_env.runs.agents.roles import Driver

_CLOSING = (
    "To ask the user something, use the {tool} tool. When the work is finished, give your closing "
    "message as your final answer, and the user will see it."
)
_POLL_SECONDS = 0.1
_SECONDS_AFTER_THE_END = 10
_LONGEST_QUOTE = 300
_LAST_LINES = 50
# An indented line is a stack frame, or a field of the error.
_NAMES_AN_ERROR = re.compile(r"(?!\s).*?(error|exception|panic|panicked|fatal)\b", re.I)


class CommandAgent(Driver):
    """`command` may hold `{mcp_url}`, `{mcp_config}` and `{prompt_file}`. No shell reads it.

    Its standard output is its last message. Exit status 75 reports an outage, and any other
    failure is its own.
    """

    def __init__(self, command: str | Sequence[str]) -> None:
        if os.name != "posix":
            raise UsageError("An agent's command can be run only on Linux or macOS.")
        self._command = CommandLine(command)

    def settings(self) -> JsonObject:
        return self._command.settings()

    def __call__(self, attempt: Attempt) -> None:
        view = ToolView(attempt.episode, closing=_CLOSING)
        process = attempt.holding(self._started(attempt.mcp_url(view), view.briefing))
        said = _listen(process, attempt)
        if attempt.episode.done:
            return
        status = process.wait()
        attempt.settle()
        if status:
            last_words = _last_words(attempt.log)
            cause = f"The agent's command exited with status {status}. {last_words}".strip()
            raise ModelError(cause) if status == os.EX_TEMPFAIL else EpisodeStateError(cause)
        attempt.step({"type": "finish", "content": said.strip() or None})

    @contextmanager
    def _started(self, url: str, prompt: str) -> Iterator[subprocess.Popen[bytes]]:
        with TemporaryDirectory(prefix="tbenv-", ignore_cleanup_errors=True) as folder:
            config, prompt_file = Path(folder, "mcp.json"), Path(folder, "prompt.txt")
            config.write_text(
                json.dumps({"mcpServers": {"thinkingbox": {"type": "http", "url": url}}})
            )
            prompt_file.write_text(prompt, encoding="utf-8")
            words = self._command.filled(mcp_url=url, mcp_config=config, prompt_file=prompt_file)
            source = Path(os.devnull) if self._command.takes_prompt_file else prompt_file
            with source.open("rb") as stdin, _kept(words, folder, stdin) as process:
                yield process


def _last_words(log: str) -> str:
    """Some runtimes follow the error with a stack, or with their version."""
    lines = [line[:_LONGEST_QUOTE] for line in log.strip().splitlines()[-_LAST_LINES:]]
    return next(filter(_NAMES_AN_ERROR.match, reversed(lines)), "".join(lines[-1:]))


@contextmanager
def _kept(words: list[str], folder: str, stdin: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    """On leaving, the command and all that it started have gone."""
    watched, held = os.pipe()
    with open(watched, "rb") as theirs, open(held, "wb") as lifeline:  # noqa: PTH123
        process = subprocess.Popen(
            under_keeper(words, watched),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | {"PWD": folder},
            pass_fds=[watched],
            start_new_session=True,  # Ctrl-C is for the run to act on.
        )
        theirs.close()
        try:
            yield process
        finally:
            lifeline.close()
            process.wait()


def _listen(process: subprocess.Popen[bytes], attempt: Attempt) -> str:
    """Its standard output, once it has gone. Its standard error is kept as it comes."""
    assert process.stdout and process.stderr
    said, log, deadline = b"", b"", math.inf
    with process.stdout, process.stderr, selectors.DefaultSelector() as selector:
        for stream in (process.stdout, process.stderr):
            selector.register(stream, selectors.EVENT_READ)
        while selector.get_map() and time.monotonic() < deadline:
            for ready, _ in selector.select(_POLL_SECONDS):
                if not (data := os.read(ready.fd, 1 << 16)):
                    selector.unregister(ready.fd)
                elif ready.fileobj is process.stderr:
                    log = (log + data)[-MAX_AGENT_LOG_BYTES:]
                    attempt.log = log.decode(errors="replace")
                # Enough to show that a message is too long, at four bytes a character.
                elif len(said) <= 4 * MAX_MESSAGE_CHARACTERS:
                    said += data
            if attempt.episode.done:
                deadline = min(deadline, time.monotonic() + _SECONDS_AFTER_THE_END)
    return said.decode("utf-8-sig", errors="replace")
