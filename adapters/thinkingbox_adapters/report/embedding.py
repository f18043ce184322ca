"""Episodes embedded in the report: compressed in small chunks that a browser opens on demand."""

import json
import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from thinkingbox_adapters.report.episode_data import episode_data
from thinkingbox_adapters.report.facets import Tag, tags_of
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.records.presentation import Entry
from thinkingbox_env.records.results import EpisodeResult

_EPISODES_PER_CHUNK = 20


class Cell(NamedTuple):
    """What the page knows of an episode before it opens it."""

    outcome: str
    chunk: int
    place: int
    seed: int
    tags: list[int]


class Packer:
    """Holds one run. The ids of its blocks start with `prefix`."""

    def __init__(self, prefix: str) -> None:
        self.cells: defaultdict[str, dict[int, Cell]] = defaultdict(dict)
        self.tags: dict[Tag, int] = {}
        self.counts: Counter[tuple[Tag, str]] = Counter()
        """Episodes, by tag and outcome."""
        self._prefix = prefix
        self._chunks: list[str] = []
        self._instructions: dict[str, int] = {}
        self._open: list[JsonObject] = []
        self._texts: dict[str, int] = {}

    def packing(self, episodes: Iterable[EpisodeResult]) -> Iterator[EpisodeResult]:
        """Pass the episodes on, so that one reading of the run serves the analysis too."""
        for episode in episodes:
            self.add(episode)
            yield episode

    def add(self, episode: EpisodeResult) -> None:
        outcome, tags = episode.verdict.outcome, sorted(set(tags_of(episode)))
        self.counts.update((tag, outcome) for tag in tags)
        numbers = [self.tags.setdefault(tag, len(self.tags)) for tag in tags]
        cell = Cell(outcome, len(self._chunks), len(self._open), episode.seed, numbers)
        self.cells[episode.task][episode.repeat] = cell
        self._open.append(episode_data(episode, self._keep))
        if len(self._open) == _EPISODES_PER_CHUNK:
            self._close_chunk()

    def blocks(self) -> dict[str, str]:
        """By element id."""
        self._close_chunk()
        blocks = {f"chunk-{at}": chunk for at, chunk in enumerate(self._chunks)}
        blocks |= {f"instructions-{at}": pack(text) for text, at in self._instructions.items()}
        return {f"{self._prefix}-{name}": block for name, block in blocks.items()}

    def _close_chunk(self) -> None:
        if self._open:
            self._chunks.append(pack({"texts": list(self._texts), "episodes": self._open}))
        self._open, self._texts = [], {}

    def _keep(self, entry: Entry) -> int:
        """A number from 1 for each distinct text, as a task's repeats share most tool results."""
        texts = self._instructions if entry.kind == "system" else self._texts
        return texts.setdefault(entry.text, len(texts) + 1) if entry.text else 0


def pack(value: Any) -> str:
    """Compressed JSON in base64, which no text can break out of."""
    text = scrub(json.dumps(value, ensure_ascii=False, separators=(",", ":")))
    return b64encode(zlib.compress(text.encode())).decode()
