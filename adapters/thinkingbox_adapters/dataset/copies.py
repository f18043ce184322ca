"""Private copies of large JSON values."""

import marshal
from typing import TypeVar

ValueT = TypeVar("ValueT")


def private_copy(value: ValueT) -> ValueT:
    """Many times quicker than `deepcopy`, which would dominate the cost of grading."""
    copy: ValueT = marshal.loads(marshal.dumps(value))  # type: ignore[arg-type]
    return copy
