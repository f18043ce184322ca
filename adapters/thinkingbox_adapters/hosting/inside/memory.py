"""Lays a host's memory out so that it is cheap to fork."""

import ctypes
import gc
import sys
from contextlib import suppress
from pathlib import Path

_HUGE_PAGE = 2 << 20
_MADV_COLLAPSE = 25


def prepare_for_forks() -> None:
    # No collection first: children would fill the holes that it leaves, and copy a page for each.
    gc.freeze()
    if sys.platform == "linux":
        with suppress(OSError):
            _gather_into_huge_pages()


def _gather_into_huge_pages() -> None:
    """A fork and an exit cost by the number of pages. A kernel that lacks this just declines."""
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, mode, _, _, _, *name = line.split()
        if mode == b"rw-p" and name in ([], [b"[heap]"]):
            start, end = (int(address, 16) for address in span.split(b"-"))
            if end - start >= _HUGE_PAGE:
                madvise(start, end - start, _MADV_COLLAPSE)
