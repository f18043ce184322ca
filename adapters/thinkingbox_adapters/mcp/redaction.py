"""A command's words, less the keys among them."""

import re
from collections.abc import Sequence


def _secrets(names: str, separators: str) -> re.Pattern[str]:
    """Each form has one group, which is what stays. Words are joined by NUL, which none holds."""
    quote, scheme = r"""\\?["']?""", "(?:basic |bearer |token )?"
    forms = (
        rf"((?:{names})\0)(?!--|\{{mcp_|\{{prompt_)[^\0]+",
        rf"""((?:{names}){quote}[{separators}] *{quote}{scheme})[^\s\0"'&\\]+""",
        r"(://[^/\s\0:]*:)[^/\s\0]+(?=@)",
        r"(?<![\w/-])()sk-[\w-]+",
    )
    return re.compile("|".join(forms), re.I)


MAY_BE_SECRET = _secrets("key|token|secret|password|authorization|bearer", "=: ")
SURELY_SECRET = _secrets("api.?key|secret|password|authorization|(?:access.|auth.|--)token", "=:")


def redacted(words: Sequence[str], secrets: re.Pattern[str]) -> list[str]:
    joined = secrets.sub(lambda found: f"{found[found.lastindex or 0]}...", "\0".join(words))
    return joined.split("\0")
