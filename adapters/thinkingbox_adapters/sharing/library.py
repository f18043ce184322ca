"""This package's own files, which go along since no index could supply them.

They lie in a folder that the server puts on its path. Installed beside other packages, they would
overwrite any other `thinkingbox_env`.
"""

from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement

DISTRIBUTION = "thinkingbox-env"
SUITE = "thinkingbox_suite"
PACKAGES = ("thinkingbox_env", "thinkingbox_adapters", SUITE)
LIBRARY = PurePosixPath("library")
# The installer's other records name paths on this machine.
_RECORDS = ("METADATA", "entry_points.txt", "licenses/LICENSE")


def library_files() -> dict[PurePosixPath, bytes]:
    found = {}
    for package in PACKAGES:
        root = Path(str(files(package)))
        for path in root.rglob("*"):
            parts = path.relative_to(root).parts
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
                found[LIBRARY.joinpath(package, *parts)] = path.read_bytes()
    own = distribution(DISTRIBUTION)
    records = LIBRARY / f"thinkingbox_env-{own.version}.dist-info"
    return found | {records / name: (own.read_text(name) or "").encode() for name in _RECORDS}


def library_requirements() -> list[Requirement]:
    """Those of a plain install."""
    listed = map(Requirement, distribution(DISTRIBUTION).requires or ())
    return [each for each in listed if "extra" not in str(each.marker)]
