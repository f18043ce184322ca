"""A results file or a verdict log as a run. Verdicts are kept in memory, but not transcripts."""

import codecs
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from thinkingbox_adapters.upstream.result_lines import ResultLine
from thinkingbox_adapters.web.verdict_log import LoggedEpisode
from thinkingbox_env.errors import UsageError, list_problems
from thinkingbox_env.files.text import detect_encoding
from thinkingbox_env.jsondata import scrub
from thinkingbox_env.records.manifest import Manifest, TaskEntry, setting_changes
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.runs.results import Run
from thinkingbox_env.runs.store import with_guesses_marked

# JSON text never holds a bare NUL, so one can stand for bytes that do not decode. A file is
# decoded block by block, and an exception would not say which line is at fault.
_UNDECODABLE = "\0"
codecs.register_error("tbenv-mark", lambda error: (_UNDECODABLE, error.end))


class _CutOffError(UsageError):
    """The line may be the start of a result whose writer was stopped."""


class JsonlRun(Run):
    def __init__(self, file: Path) -> None:
        self.file = file
        self._by_line: dict[int, EpisodeSummary] = {}
        self._superseded: list[EpisodeSummary] = []
        exported: list[Manifest] = []
        harness_check, served, unplayed = False, False, 0
        broken: _CutOffError | None = None
        cut_off = None
        for number, text in self._lines():
            if broken:
                raise broken
            try:
                with self._reading(number):
                    line = _line_in(text)
                    if summary := line.summary():
                        self._by_line[number] = with_guesses_marked(summary)
            except _CutOffError as error:
                if not self._by_line:
                    raise
                broken = error
                cut_off = f"Line {number}, the last of {file.name}, is cut off and was left out."
                continue
            if isinstance(line, LoggedEpisode):
                served, unplayed = True, unplayed + (summary is None)
            elif extras := line.metadata.thinkingbox_env:
                harness_check |= extras.harness_check
                exported += [extras.manifest] if extras.manifest else []
                self._superseded += map(with_guesses_marked, extras.superseded)
        if not self._by_line:
            raise UsageError(f"{file} holds no results.")
        manifest = self._describe(exported)
        self.manifest = manifest.updated(
            harness_check=harness_check,
            stopped=cut_off or manifest.stopped,
            served=served or manifest.served,
            unplayed_resets=unplayed + manifest.unplayed_resets,
        )

    def summaries(self) -> Iterator[EpisodeSummary]:
        return iter(self._by_line.values())

    def superseded(self) -> Iterator[EpisodeSummary]:
        return iter(self._superseded)

    def episodes(self) -> Iterator[EpisodeResult]:
        return self._read(self._by_line)

    def episode(self, task: str, repeat: int = 0) -> EpisodeResult | None:
        wanted = {n: e for n, e in self._by_line.items() if (e.task, e.repeat) == (task, repeat)}
        return next(self._read(wanted), None) if wanted else None

    def _read(self, wanted: dict[int, EpisodeSummary]) -> Iterator[EpisodeResult]:
        for number, text in self._lines():
            if summary := wanted.get(number):
                with self._reading(number):
                    line = _line_in(text)
                    if line.uid != summary.task:
                        raise UsageError("the file changed while it was being read.")
                    episode = line.episode(summary)
                yield episode

    def _lines(self) -> Iterator[tuple[int, str]]:
        try:
            with self.file.open("rb") as raw:
                encoding = detect_encoding(raw.read(4))
            with self.file.open(encoding=encoding, errors="tbenv-mark") as stream:
                for number, line in enumerate(stream, start=1):
                    # Files that were joined keep their byte-order marks.
                    if text := line.lstrip("\ufeff").strip():
                        yield number, text
        except OSError as error:
            raise UsageError(f"Cannot read {self.file}: {error.strerror}.") from None

    @contextmanager
    def _reading(self, number: int) -> Iterator[None]:
        place = f"{self.file}, line {number}"
        try:
            yield
        except ValidationError as error:
            raise UsageError(
                f"{place}: not a ThinkingBox result: {list_problems(error)}."
            ) from None
        except RecursionError:
            raise UsageError(f"{place}: the JSON nests too deeply.") from None
        except UsageError as error:
            raise type(error)(f"{place}: {error}") from None

    def _describe(self, exported: list[Manifest]) -> Manifest:
        """Also numbers a task's episodes afresh if theirs clash, as they do in joined files."""
        lines_of: defaultdict[str, list[int]] = defaultdict(list)
        for number, episode in self._by_line.items():
            lines_of[episode.task].append(number)
        repeat = max([*map(len, lines_of.values()), *(manifest.repeat for manifest in exported)])
        tasks = {name: entry for manifest in exported for name, entry in manifest.tasks.items()}
        for task, numbers in lines_of.items():
            entry = tasks.setdefault(task, TaskEntry(domain=self._by_line[numbers[0]].domain))
            given = {number: self._by_line[number].repeat for number in numbers}
            is_usable = len({n for n in given.values() if 0 <= n < repeat}) == len(numbers)
            for rank, number in enumerate(sorted(numbers, key=given.__getitem__)):
                update = {"repeat": given[number] if is_usable else rank, "domain": entry.domain}
                self._by_line[number] = self._by_line[number].updated(**update)
        if not exported:
            return Manifest(tasks=tasks, repeat=repeat)
        departures = list(dict.fromkeys(line for each in exported for line in each.departures))
        if any(any(setting_changes(exported[0].settings, each.settings)) for each in exported):
            departures.append("The file joins runs that had different settings.")
        return exported[0].updated(tasks=tasks, repeat=repeat, departures=departures)


def _line_in(text: str) -> ResultLine | LoggedEpisode:
    record = _decode(text)
    is_logged = {"episode_id", "verdict"} <= record.keys()
    return (LoggedEpisode if is_logged else ResultLine).model_validate(record)


def _decode(text: str) -> Any:
    try:
        record = json.loads(text)
    except ValueError as error:
        kind = _CutOffError if _ends_early(text, error) else UsageError
        if _UNDECODABLE in text:
            raise kind("the text is neither UTF-8 nor UTF-16. Save it as UTF-8.") from None
        cause = str(error).partition(": line")[0]
        raise kind(f"not JSON ({cause}). Each line must be one whole result.") from None
    if not isinstance(record, dict):
        raise UsageError("not a JSON object. Each line must be one whole result.")
    if "\\ud" in text or "\\uD" in text:
        return json.loads(scrub(json.dumps(record, ensure_ascii=False)))
    return record


def _ends_early(text: str, error: ValueError) -> bool:
    if not isinstance(error, json.JSONDecodeError) or not text.startswith(("{", _UNDECODABLE)):
        return False
    return not text.endswith("}") or error.pos == len(text) or error.msg.startswith("Unterminated")
