"""Keeps credentials out of a folder that may become public. It knows the usual shapes only."""

import os
import re
from pathlib import Path

from thinkingbox_adapters.scaffold import SECRET_SUFFIX
from thinkingbox_env.files.text import detect_encoding

_SECRET_NAME = r"(?:password|passwd|secret|(?:api|access|secret|private)_?key|(?<![a-z])token)"
_SHAPES = {
    "a password in a URL": re.compile(r"\w://[^\s/@:'\"]*:(?![{$%<])[^\s/@'\"]+@"),
    "a private key": re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY"),
    "an API key": re.compile(
        r"\b(?:sk-(?=[\w-]*\d)[\w-]{24,}|[sr]k_live_\w{16,}|(?:hf|gh[pousr])_[A-Za-z0-9]{30,}"
        r"|github_pat_\w{30,}|AKIA[0-9A-Z]{16}|xox[abprs]-[\w-]{20,}|AIza[\w-]{35})"
    ),
}
# In tasks and rows, a made-up password is ordinary data.
_LITERAL = r"""["'][^\s"'{]{8,}["']"""
_IN_CODE = re.compile(
    rf"""{_SECRET_NAME}["']?(?:: str)? *[:=] *{_LITERAL}"""
    rf"""|(?:getenv|environ\.\w+)\(\s*["']\w*{_SECRET_NAME}["'],\s*{_LITERAL}"""
    r"""|["']Bearer [\w.~+/=-]{16,}["']""",
    re.I,
)
_VARIABLE = re.compile(rf"{_SECRET_NAME}|_key$", re.I)
_SHORTEST_VALUE = 12
_SUFFIXES = (SECRET_SUFFIX, ".env", ".pem", ".key", ".p12", ".pfx")


def is_private(path: Path) -> bool:
    """By its name, or by that of the file it links to."""
    names = (path.name.lower(), path.resolve().name.lower())
    return any(name.startswith(".") or name.endswith(_SUFFIXES) for name in names)


def find_secret(data: bytes, is_code: bool) -> str | None:
    """The place and kind of the first one, and never its value."""
    is_database = data.startswith(b"SQLite format 3")
    text = data.decode("utf-8" if is_database else detect_encoding(data), "replace")
    shapes = _SHAPES | ({"a password or key": _IN_CODE} if is_code else {})
    for name, value in os.environ.items():
        if _VARIABLE.search(name) and len(value) >= _SHORTEST_VALUE:
            shapes[f"the value of ${name}"] = re.compile(re.escape(value))
    for kind, shape in shapes.items():
        if found := shape.search(text):
            line = text.count("\n", 0, found.start()) + 1
            return kind if is_database else f"{kind}, in line {line}"
    return None
