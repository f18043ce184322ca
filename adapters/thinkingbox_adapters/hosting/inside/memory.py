"""Lays a host's memory out so that it is cheap to fork."""

import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from mmap import PAGESIZE
from pathlib import Path

_HUGE_PAGE = 2 << 20
_MADV_COLLAPSE = 25
_MADV_POPULATE_WRITE = 23
_OWN = 1 << 56  # In pagemap: no other process has this page.
_LESSONS = 2  # Episodes write much the same pages, and reading a page table is slow.
_LARGEST_SPAN = 4 << 30  # Some allocators reserve terabytes that they never use.


def prepare_for_forks() -> None:
    # No collection first: children would fill the holes that it leaves, and copy a page for each.
    gc.freeze()
    if sys.platform == "linux":
        with suppress(OSError):
            # A fork and an exit cost by the number of pages.
            large = [(start, end) for start, end in _private_memory() if end - start >= _HUGE_PAGE]
            _advise(large, _MADV_COLLAPSE)


class WrittenPages:
    """The host's pages that episodes write to. A waiting child copies them before its own begins.

    That changes no byte, and a kernel that cannot do it just declines.
    """

    def __init__(self) -> None:
        self._pages: set[int] = set()
        self._spans: list[tuple[int, int]] = []
        self._lessons_left = _LESSONS if sys.platform == "linux" else 0

    def learn_from(self, child: int) -> None:
        if not self._lessons_left:
            return
        self._lessons_left -= 1
        with suppress(OSError), Path(f"/proc/{child}/pagemap").open("rb", buffering=0) as table:
            for start, end in _private_memory():
                first, count = start // PAGESIZE, (end - start) // PAGESIZE
                entries = memoryview(os.pread(table.fileno(), count * 8, first * 8)).cast("Q")
                self._pages.update(first + at for at, bits in enumerate(entries) if bits & _OWN)
        firsts = sorted(page for page in self._pages if page - 1 not in self._pages)
        lasts = sorted(page for page in self._pages if page + 1 not in self._pages)
        self._spans = [
            (first * PAGESIZE, (last + 1) * PAGESIZE)
            for first, last in zip(firsts, lasts, strict=True)
        ]

    def copy_ahead(self) -> None:
        _advise(self._spans, _MADV_POPULATE_WRITE)


def _private_memory() -> Iterator[tuple[int, int]]:
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, mode, *_ = line.split()
        start, end = (int(address, 16) for address in span.split(b"-"))
        if mode == b"rw-p" and end - start <= _LARGEST_SPAN:
            yield start, end


def _advise(spans: list[tuple[int, int]], advice: int) -> None:
    if spans:
        madvise = ctypes.CDLL(None).madvise
        madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
        for start, end in spans:
            madvise(start, end - start, advice)
