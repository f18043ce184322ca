"""Turns text into vectors the way that Typesense does."""

import hashlib
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from thinkingbox_adapters.search.model_files import check_name, find_model
from thinkingbox_adapters.search.names import BENCHMARK_MODEL, BENCHMARK_SEARCH
from thinkingbox_adapters.search.vector_cache import Vector, VectorCache
from thinkingbox_env.errors import MissingExtraError, UsageError, describe, missing_extra

_LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
_FIRST_WITHOUT_ONNX = (3, 15)  # As the marker in pyproject.toml has it.
_MAX_TOKENS = 512
_E5_PREFIXES = ("query: ", "passage: ")
_E5_NAME = re.compile(r"(?<![a-z0-9])e5(?![a-z0-9])", re.IGNORECASE)
# The distances from the query "butter" that Typesense's own tests expect of ts/e5-small.
_KNOWN_DISTANCES = {"butter": 0.04620, "butterball": 0.12133}
_TOLERANCE = 0.0001


class Encoder:
    """An embedding model, which threads may share."""

    def __init__(self, model: str) -> None:
        check_name(model)
        _require_libraries()  # Before a download that nothing here could run.
        graph, tokenizer = find_model(model)
        # Without this, onnxruntime reports its use to its maker from the moment it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import BertWordPieceTokenizer, Tokenizer

        self._tokenizer = (
            Tokenizer.from_file(str(tokenizer))
            if tokenizer.suffix == ".json"
            else BertWordPieceTokenizer(str(tokenizer))
        )
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1  # Episodes run in parallel, and may be forked.
        settings.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(graph, settings, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]

        fingerprint = _fingerprint(graph, tokenizer)
        self._documents = VectorCache(fingerprint, self._embed)
        label = Path(model).resolve().name if Path(model).expanduser().is_dir() else model
        verified = self._gives_known_distances()
        self._prefixes = _E5_PREFIXES if verified or _E5_NAME.search(label) else ("", "")
        self.name = BENCHMARK_SEARCH if verified else f"embedded:{label}@{fingerprint[:12]}"

    def distances(self, query: str, documents: list[str]) -> list[float]:
        asked = self._embed(self._prefixes[0] + query)
        vectors = (self._documents.get(self._prefixes[1] + text) for text in documents)
        return [float(1 - asked @ vector) for vector in vectors]

    def _gives_known_distances(self) -> bool:
        query, passage = _E5_PREFIXES
        asked = self._embed(f"{query}butter")
        return all(
            abs(1 - asked @ self._embed(passage + text) - distance) <= _TOLERANCE
            for text, distance in _KNOWN_DISTANCES.items()
        )

    def _embed(self, text: str) -> Vector:
        # Typesense cuts after adding [SEP], so a long text loses it. That changes rankings.
        ids = np.array([self._tokenizer.encode(text).ids[:_MAX_TOKENS]], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        outputs = self._session.run(None, {name: inputs[name] for name in self._inputs})
        tokens = next((output[0] for output in outputs if output.ndim == 3), None)
        if tokens is None:
            raise ValueError("it does not give a vector for each token")
        mean = tokens.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


def load_encoder(model: str) -> Encoder:
    try:
        encoder = Encoder(model)
    except UsageError:
        raise
    except Exception as error:  # The three libraries share no narrower base.
        cause = describe(error).splitlines()[0].rstrip(".")
        raise UsageError(f"The search model {model} could not be loaded: {cause}.") from error
    if model == BENCHMARK_MODEL and encoder.name != BENCHMARK_SEARCH:
        raise UsageError(f"{model} does not give the distances that Typesense's copy of it gives.")
    return encoder


def _require_libraries() -> None:
    missing = [name for name in _LIBRARIES if find_spec(name) is None]
    if missing == ["onnxruntime"] and sys.version_info >= _FIRST_WITHOUT_ONNX:
        raise MissingExtraError(
            f"The search model needs onnxruntime, which the 'bench' extra leaves out on Python "
            f"{sys.version_info.major}.{sys.version_info.minor} for lack of a wheel. Use Python "
            "3.14 or earlier, or install onnxruntime once it has one."
        )
    if missing:
        raise missing_extra("bench", f"The search model, which imports {missing[0]},")


def _fingerprint(*files: Path) -> str:
    combined = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            combined.update(hashlib.file_digest(file, "sha256").digest())
    return combined.hexdigest()
