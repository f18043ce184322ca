"""Document vectors by the hash of their text, since every episode indexes the same documents."""

import hashlib
import threading
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from thinkingbox_adapters.disk_cache import cached_bytes

Vector: TypeAlias = NDArray[np.float32]


class VectorCache:
    def __init__(self, model_fingerprint: str, embed: Callable[[str], Vector]) -> None:
        self._folder = f"vectors/{model_fingerprint}"
        self._embed = embed
        self._known: dict[str, Vector] = {}
        self._filling = threading.Lock()

    def get(self, text: str) -> Vector:
        key = hashlib.sha256(text.encode()).hexdigest()
        if key not in self._known:
            with self._filling:
                if key not in self._known:
                    name = f"{self._folder}/{key}"
                    stored = cached_bytes(
                        name, lambda: self._embed(text).astype(np.float32).tobytes()
                    )
                    self._known[key] = np.frombuffer(stored, dtype=np.float32)
        return self._known[key]
