"""Requirements that take code."""

import re
from collections.abc import Sequence
from decimal import Decimal

from thinkingbox_env.records.transcript import Change, Message

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def total_is_stated(changes: Sequence[Change], transcript: Sequence[Message]) -> str | None:
    """The last message gives the sum that is due for the new fills, in any notation."""
    fills = [each.after for each in changes if (each.table, each.kind) == ("fills", "insert")]
    total = sum(Decimal(str(fill["patient_pays"])) for fill in fills)
    said = [each.content for each in transcript if each.role == "assistant" and each.content]
    figures = {Decimal(n.replace(",", "")) for text in said[-1:] for n in _NUMBER.findall(text)}
    if total and total not in figures:
        return f"The last message must give the total for the new fills, ${total:.2f}."
    return None
