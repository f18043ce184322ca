"""A user's project: a domain, a helper beside it, and things that must stay at home."""

import subprocess
import sys

from tests.authoring.support import write_files
from thinkingbox_adapters.scaffold import create_domain

TASK = "shop/damaged-order"
PRIVATE = "only-for-us"


def make_project(root):
    create_domain(root / "shop")
    task = (root / "shop/tasks/damaged-order.yaml").read_text()
    edit(root, "import ForeignKey, Numeric", "import ForeignKey, Numeric\nfrom .limits import CAP")
    edit(root, "if not 0 < amount", "if amount > CAP or not 0 < amount")
    return write_files(
        root,
        {
            "shop/limits.py": "import iniconfig\nfrom models.money import CAP\n",
            "shop/tasks/held-out.yaml": f"# {PRIVATE}\n{task}",
            "shop/.env": PRIVATE,
            "shop/.git/config": PRIVATE,
            "shop/database.url": PRIVATE,
            "shop/notes.md": PRIVATE,
            "shop/deploy.py": f"# {PRIVATE}",
            "shop/runs/first/run.sqlite": PRIVATE,
            "models/__init__.py": "",
            "models/money.py": "from .figures import CAP\n",
            "models/figures.py": "CAP = 1000\n",
            "models/unused.py": f"# {PRIVATE}",
        },
    )


def edit(root, old, new):
    path = root / "shop/domain.py"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def package(root, *flags):
    """In a process of its own, as each project has helpers of the same name."""
    command = [sys.executable, "-m", "thinkingbox_adapters.cli", "package", "shop_env"]
    command += ["--dataset", "shop", "--task", TASK, *flags]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=300)


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
