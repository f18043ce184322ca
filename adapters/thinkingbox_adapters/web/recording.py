"""Keeps a server's episodes, in the verdict log and the run that its operator asked for."""

import heapq
import logging
import os
import threading
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from thinkingbox_adapters.web.verdict_log import VerdictLog, as_line
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import ThinkingBoxError, UsageError
from thinkingbox_env.jsondata import scrub
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.runs.served import ServedRun
from thinkingbox_env.tasks.task import Task

logger = logging.getLogger(__name__)


class Recorder:
    def __init__(
        self,
        tasks: Sequence[Task],
        settings: EpisodeSettings,
        seed: int = 0,
        *,
        verdicts: str | os.PathLike[str] | None = None,
        out: str | os.PathLike[str] | None = None,
        name: str | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> None:
        if out is None and (name or metadata):
            raise UsageError("A name and metadata label a stored run. Add --out RUN.")
        self._log = VerdictLog(verdicts)
        self._run = None if out is None else ServedRun(out, tasks, settings, seed, name, metadata)
        stored = {task.id: self._run.repeats_of(task.id) for task in tasks} if self._run else {}
        self._attempts = Counter(stored)
        self._given_back: defaultdict[str, list[int]] = defaultdict(list)
        self._counting = threading.Lock()

    def next_attempt(self, task: Task) -> int:
        """It picks the faults, which so differ from repeat to repeat as they do in any run."""
        with self._counting:
            if unused := self._given_back[task.id]:
                return heapq.heappop(unused)
            self._attempts[task.id] += 1
            return self._attempts[task.id] - 1

    def give_back(self, task: Task, attempt: int) -> None:
        """Nobody played it, so the next repeat is to meet its faults."""
        with self._counting:
            heapq.heappush(self._given_back[task.id], attempt)

    def keep(self, episode_id: str, record: EpisodeResult, was_played: bool = True) -> None:
        """Never raises: an episode that cannot be stored goes to the server's own log."""
        self._log.write(episode_id, record, was_played)
        try:
            if self._run and was_played:
                self._run.add(record.updated(episode_id=scrub(episode_id)))
            elif self._run:
                self._run.add_unplayed_reset()
        except ThinkingBoxError as error:
            line = as_line(episode_id, record, was_played)
            logger.error("%s So here is the episode: %s", error, line)
