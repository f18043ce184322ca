"""An episode in which a person types the agent's actions."""

import json
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from thinkingbox_adapters.cli.output import console, plain
from thinkingbox_env.backends.session import ToolSpec
from thinkingbox_env.episode.engine import Episode
from thinkingbox_env.errors import UsageError, did_you_mean
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.json_schema import schema_forms
from thinkingbox_env.records.presentation import render_transcript, render_verdict
from thinkingbox_env.records.transcript import DONE_MARKER
from thinkingbox_env.records.verdict import Verdict

_HELP = f"""\
  tools                     list the tools
  show TOOL                 a tool's description and schema
  call TOOL key=value ...   call a tool; also call TOOL {{"key": "value"}}; 'call' is optional
  say TEXT                  speak to the user; a closing {DONE_MARKER} ends the episode
  finish                    end and grade the episode, as the end of input does
  help                      this list"""
_ENDINGS = ("finish", "quit", "exit")
_COMMANDS = ("tools", "show", "call", "say", "help", *_ENDINGS)
_SHELL_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+""")
_JSON_VALUE = re.compile(r"""[^\s="']+=(?=[\[{])""")


class PlaySession:
    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._screen = console()

    def run(self, shows_verdict: bool = True) -> Verdict:
        episode = self._episode
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")  # Gives `input` its line editing and history.
        for message in episode.messages:
            # A transcript shortens the instructions, which a player needs whole.
            system = message.role == "system"
            self._print(message.content if system else render_transcript([message]), dim=system)
        self._print(f"\n{_HELP}", dim=True)
        if episode.settings.user_for(episode.task) is None:
            self._print("No user will answer, so 'say' ends the episode. See --user.", dim=True)
        while episode.verdict is None:
            try:
                self._obey(self._read())
            except UsageError as error:
                self._screen.print(plain(str(error), "yellow"), soft_wrap=True)
        if shows_verdict:
            self._print(render_verdict(episode.verdict, episode.messages))
        return episode.verdict

    def _read(self) -> str:
        try:
            line = input("as the user> " if self._episode.awaits_user else "> ").strip()
        except EOFError:
            print()
            return "finish"
        except UnicodeDecodeError:
            raise UsageError("That line is not valid text.") from None
        if not sys.stdin.isatty():
            self._print(line)
        return line

    def _obey(self, line: str) -> None:
        word, rest = _first_word(line)
        if not word:
            return
        if line in _ENDINGS:
            self._step({"type": "finish"})
        elif self._episode.awaits_user:
            self._step({"type": "user_message", "content": line})
        elif word == "say":
            if not rest:
                raise UsageError("Say what? For example: say What is your email address?")
            self._step({"type": "submit_message", "content": rest})
        elif word == "tools":
            for tool in self._episode.tools.values():
                self._print(_signature(tool))
                self._print("    " + tool.description.strip().partition("\n")[0], dim=True)
        elif word == "show":
            tool = self._tool(rest)
            schema = json.dumps(tool.input_schema, indent=2, ensure_ascii=False)
            self._print(f"{_signature(tool)}\n{tool.description}\n{schema}")
        elif word == "help":
            self._print(_HELP)
        elif word == "call" or word in self._episode.tools:
            name, written = _first_word(rest) if word == "call" else (word, rest)
            arguments = _read_arguments(written, self._tool(name))
            self._step({"type": "call_tool", "tool_name": name, "arguments": arguments})
        else:
            hint = did_you_mean(word, [*_COMMANDS, *self._episode.tools])
            raise UsageError(f"Not a command: {line!r}.{hint or ' Type help, or say TEXT.'}")

    def _tool(self, name: str) -> ToolSpec:
        tools = self._episode.tools
        if name not in tools:
            problem = f"There is no tool {name!r}." if name else "Name a tool."
            raise UsageError(problem + (did_you_mean(name, tools) or " Type tools to list them."))
        return tools[name]

    def _step(self, action: JsonObject) -> None:
        # The first new message is the one that was just typed.
        if answers := self._episode.step(action)[1:]:
            self._print(render_transcript(answers))

    def _print(self, text: str, dim: bool = False) -> None:
        self._screen.print(plain(text, "dim" if dim else ""), soft_wrap=True)


def _first_word(text: str) -> tuple[str, str]:
    word, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return word, rest


def _signature(tool: ToolSpec) -> str:
    required = tool.input_schema.get("required") or ()
    names = tool.input_schema.get("properties") or ()
    return " ".join([tool.name, *(f"{n}=" if n in required else f"[{n}=]" for n in names)])


def _read_arguments(written: str, tool: ToolSpec) -> Any:
    try:
        if written.startswith("{"):
            return json.loads(written)
        words = list(_words(written))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"Cannot read the arguments: {error}. Nothing was called.") from None
    arguments = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not equals:
            raise UsageError(
                f'Expected key=value, not {word!r}. Quote a value with spaces: key="a b".'
            )
        arguments[name] = _typed(text, name, tool.input_schema)
    return arguments


def _words(written: str) -> Iterator[str]:
    """As a shell splits them, but a value that is a JSON list or object keeps its quotes."""
    position = 0
    while word := _SHELL_WORD.search(written, position):
        end = _json_end(written, word.start())
        yield from [written[word.start() : end]] if end else shlex.split(word[0])
        position = end or word.end()


def _json_end(written: str, word_start: int) -> int | None:
    if start := _JSON_VALUE.match(written, word_start):
        with suppress(ValueError):
            end = json.JSONDecoder().raw_decode(written, start.end())[1]
            return end if not written[end : end + 1].strip() else None
    return None


def _typed(text: str, name: str, schema: JsonObject) -> Any:
    """Text stays text where the tool takes text, so that an id such as 007 is not a number."""
    forms = schema_forms((schema.get("properties") or {}).get(name), schema)
    if not any("string" in form.get("type", "") for form in forms):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text
