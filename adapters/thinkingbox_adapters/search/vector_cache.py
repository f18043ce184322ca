"""Document vectors by the hash of their text, since every episode indexes the same documents."""

import hashlib
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from thinkingbox_env.files.cache import cache_dir

Vector: TypeAlias = NDArray[np.float32]

_CHECKSUM_BYTES = 32


class VectorCache:
    def __init__(self, model_fingerprint: str, embed: Callable[[str], Vector]) -> None:
        self._folder = cache_dir() / "vectors" / model_fingerprint
        self._embed = embed
        self._known: dict[str, Vector] = {}
        self._filling = threading.Lock()

    def get(self, text: str) -> Vector:
        key = hashlib.sha256(text.encode()).hexdigest()
        if key not in self._known:
            with self._filling:
                if key not in self._known:
                    self._known[key] = self._load(self._folder / key, text)
        return self._known[key]

    def _load(self, path: Path, text: str) -> Vector:
        """A damaged or unwritable cache costs time, and nothing else."""
        with suppress(OSError):
            stored = path.read_bytes()
            checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(data).digest() == checksum:
                return np.frombuffer(data, dtype=np.float32)
        vector = self._embed(text)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{uuid.uuid4().hex}")
            draft.write_bytes(hashlib.sha256(vector.tobytes()).digest() + vector.tobytes())
            draft.replace(path)
        return vector
