"""What pasting from a chat or a document leaves in YAML, and nobody can see or suspects."""

import re
import unicodedata

_ODD_SPACE = "[\xa0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000]"
_KEY = r"[\w.|*-]+"
_MISPLACED_SPACE = re.compile(
    rf"^[ -]*({_ODD_SPACE})|[{{\[,] *({_ODD_SPACE}){_KEY}:"
    rf"|(?:^[ -]*|[{{,] *){_KEY}(?: {_KEY})* *(?:({_ODD_SPACE}) *:|:({_ODD_SPACE}))"
)
_TAB = re.compile(r"^[ -]*\t[ \t]*[^ \t#]|^ *\t[ \t]*$")
_FENCE = re.compile(r"^ *(```|~~~)")
# A key that has lost its space runs on, so the parser may stumble only on a later line.
_LINES_BACK = 3


def slip_near(text: str, line: int) -> tuple[int, str] | None:
    """The line and the cause of a parser's error on this line, if it is such a slip."""
    lines = text.split("\n")
    # An opening fence is the cause even if the parser takes it for text.
    first = next((n for n, each in enumerate(lines, 1) if each.strip()), 1)
    filled = [
        number for number in range(min(line, len(lines)), 0, -1) if lines[number - 1].strip(" ")
    ]
    for number in (*filled[:_LINES_BACK], first):
        if cause := slip_in(lines[number - 1]):
            return number, cause
    return None


def slip_in(line: str) -> str | None:
    if fence := _FENCE.match(line):
        return f"this is the fence of a Markdown code block. Remove both {fence[1]} lines."
    if _TAB.match(line):
        return "this line is indented with a tab. YAML takes only spaces there."
    return odd_space_in(line)


def odd_space_in(line: str) -> str | None:
    if not (found := _MISPLACED_SPACE.search(line)):
        return None
    at = found.start(found.lastindex or 0)
    name = unicodedata.name(line[at]).lower()
    return f"column {at + 1} holds a {name} (U+{ord(line[at]):04X}). Replace it with a plain space."
