"""Finds a model's ONNX graph and tokenizer, in a folder or on the Hugging Face Hub."""

import re
from pathlib import Path

from thinkingbox_env.errors import UsageError

_GRAPHS = ("model.onnx", "onnx/model.onnx")
_TOKENIZERS = ("tokenizer.json", "vocab.txt")
_HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+")
_HUB_ANSWER_SECONDS = 5.0


def check_name(model: str) -> None:
    if not (Path(model).expanduser().is_dir() or _HUB_NAME.fullmatch(model)):
        raise UsageError(
            f"search must be embedded, keyword, a model's folder, its name on the Hugging Face "
            f"Hub (OWNER/NAME) or a Typesense URL, not {model!r}."
        )


def find_model(model: str) -> tuple[Path, Path]:
    """The graph and the tokenizer."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        return _in_folder(folder, _GRAPHS), _in_folder(folder, _TOKENIZERS)
    return _from_hub(model, _GRAPHS), _from_hub(model, _TOKENIZERS)


def _in_folder(folder: Path, names: tuple[str, ...]) -> Path:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    raise UsageError(f"The search model in {folder} has no {' or '.join(names)}.")


def _from_hub(model: str, names: tuple[str, ...]) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    for name in names:
        if isinstance(cached := hub.try_to_load_from_cache(model, name), str):
            return Path(cached)
    statuses = set()
    for name in names:
        try:
            # Offline, this fails at once, whereas a download would retry for a long time.
            hub.get_hf_file_metadata(hub.hf_hub_url(model, name), timeout=_HUB_ANSWER_SECONDS)
        except HfHubHTTPError as error:
            statuses.add(str(error.response.status_code))
        else:
            return Path(hub.hf_hub_download(model, name))
    raise UsageError(
        f"The Hugging Face Hub gave no {' or '.join(names)} for {model} "
        f"(HTTP {', '.join(sorted(statuses))})."
    )
