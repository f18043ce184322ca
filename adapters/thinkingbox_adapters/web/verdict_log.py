"""The operator's record of served episodes: one line of JSON each."""

import json
import logging
import os
import threading
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, Field

from thinkingbox_env.errors import UsageError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.results import EpisodeResult, EpisodeSummary
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.records.verdict import ABANDONED, Verdict

logger = logging.getLogger(__name__)

NO_AGENT = "No agent asked for the task or its tools."
_LOGGED = ("task", "domain", "seed", "fault_seed", "steps", "warnings", "actions")


class VerdictLog:
    """Appends to a file that several servers may share. With no path, it keeps nothing."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = None if path is None else Path(path).expanduser().resolve()
        self._lock = threading.Lock()
        try:
            self._append(b"")
        except OSError as error:
            raise UsageError(f"Cannot write verdicts to {path}: {error.strerror}.") from None

    def write(self, episode_id: str, record: EpisodeResult, was_played: bool = True) -> None:
        if self._path is None:
            return
        line = as_line(episode_id, record, was_played)
        try:
            self._append(f"{line}\n".encode())
        except OSError as error:
            logger.error("Cannot write to %s (%s), so here it is: %s", self._path, error, line)

    def _append(self, line: bytes) -> None:
        if self._path is None:
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._lock, self._path.open("a+b") as file:
            # A line that a crash cut short must not swallow the next one.
            if line and file.tell():
                file.seek(-1, os.SEEK_END)
                line = line if file.read(1) == b"\n" else b"\n" + line
            file.write(line)
            file.flush()
            os.fsync(file.fileno())


def as_line(episode_id: str, record: EpisodeResult, was_played: bool) -> str:
    return json.dumps(
        {
            "episode_id": episode_id,
            "ended_at": datetime.now(UTC).isoformat(timespec="seconds"),
            **{name: getattr(record, name) for name in _LOGGED},
            "played": was_played,
            "verdict": record.verdict.to_json(),
            "messages": [m.model_dump(mode="json", exclude_defaults=True) for m in record.messages],
        }
    )


class LoggedEpisode(BaseModel):
    """A line of the log, as any release has written it."""

    episode_id: str
    uid: str = Field(alias="task")
    domain: str
    seed: int = 0
    fault_seed: int | None = None
    steps: int = 0
    warnings: tuple[str, ...] = ()
    actions: tuple[JsonObject, ...] | None = None
    played: bool | None = None
    verdict: JsonObject
    messages: tuple[Message, ...] = ()

    def summary(self) -> EpisodeSummary | None:
        """None for a reset that took no step."""
        verdict = Verdict.from_json(self.verdict)
        if self.played is None:
            # Release 0.1.0 did not say whose doing an unfinished episode was.
            is_left = verdict.finish_reason == ABANDONED or verdict.error == NO_AGENT
            if is_left and not self.steps:
                return None
            verdict = verdict.updated(agent_error=is_left)
        elif not self.played:
            return None
        kept = self.model_dump(
            include={"episode_id", "domain", "seed", "fault_seed", "steps", "warnings"}
        )
        return EpisodeSummary(**kept, task=self.uid, repeat=0, verdict=verdict)

    def episode(self, summary: EpisodeSummary) -> EpisodeResult:
        return EpisodeResult(**dict(summary), messages=self.messages, actions=self.actions)
