"""What goes along, what stays at home, and what is refused."""

import sqlite3
import tomllib
from contextlib import closing
from importlib.metadata import version
from pathlib import PurePosixPath

import pytest

from tests.authoring.support import tbenv, write_files
from tests.dataset.support import HOLD, MINI
from tests.sharing.support import PRIVATE, edit, everything_in, make_project, package
from thinkingbox_adapters.scaffold import create_domain
from thinkingbox_adapters.sharing import folder as writing
from thinkingbox_adapters.sharing.contents import gather
from thinkingbox_adapters.sharing.requirements import domain_requirements
from thinkingbox_adapters.sharing.secrets import find_secret
from thinkingbox_env.errors import UsageError
from thinkingbox_env.workflows.folders import folders_under

TABLES = "    tables=Base,"
INSTRUCTIONS = '"You are the support agent of a shop. Search its policy before you act."'
# In pieces, so that no scanner takes this file for a leak.
KEY = "sk-" + "a1" * 16
URL = "postgresql://app:" + "hunter2@db.example/shop"


@pytest.fixture
def root(tmp_path):
    create_domain(tmp_path / "shop")
    return tmp_path


def write(root, *flags):
    return tbenv("package", root / "out", "--dataset", root / "shop", *flags)


def refusal(root, *flags):
    with pytest.raises(UsageError) as raised:
        write(root, *flags)
    assert not (root / "out").exists()
    return str(raised.value)


def test_only_what_the_tasks_need_goes_along(packaged):
    folder, said = packaged
    own = {p for top in ("domains", "helpers") for p in (folder / top).rglob("*") if p.is_file()}
    assert {str(path.relative_to(folder)) for path in own} == {
        "domains/shop/domain.py",
        "domains/shop/limits.py",
        "domains/shop/policy/refunds.md",
        "domains/shop/seed.yaml",
        "domains/shop/tasks/damaged-order.yaml",
        "helpers/models/__init__.py",
        "helpers/models/figures.py",
        "helpers/models/money.py",
    }
    everything = everything_in(folder)
    assert PRIVATE.encode() not in everything
    assert str(folder.parent).encode() not in everything
    assert "helpers/models/money.py" in said
    assert "can read the tasks and their references" in said


def test_data_files_that_stay_behind_are_named(root):
    write_files(root / "shop", {"data/rates.json": "{}", "notes.csv": "a", ".env": "A=1"})
    said = write(root, "--include", root / "shop/notes.csv").stdout
    left = said.partition("Left behind")[2].partition("Whoever")[0].splitlines()[1:]
    assert "".join(left).split() == [str(root / "shop/data/rates.json")]


def test_it_installs_the_domains_packages_and_never_one_of_our_name(packaged):
    listed = tomllib.loads((packaged[0] / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"iniconfig=={version('iniconfig')}" in listed
    assert sum(each.startswith(("openenv", "sqlalchemy")) for each in listed) == 2
    assert not [each for each in listed if "thinkingbox" in each or "pytest" in each]


def test_a_package_from_no_index_is_never_asked_for_by_name(tmp_path, monkeypatch):
    records = {
        "METADATA": "Name: acme-rules\nVersion: 1.0\n",
        "top_level.txt": "acme_rules",
        "direct_url.json": '{"url": "file:///acme"}',
    }
    write_files(tmp_path / "acme_rules-1.0.dist-info", records)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UsageError, match="acme-rules may be a stranger's"):
        domain_requirements(["acme_rules"], [])
    stated = "Acme_Rules @ https://code.example/acme.zip"
    assert domain_requirements(["acme_rules"], [stated]) == [stated]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--require", "ThinkingBox_Env[anthropic]"], "goes along as a copy"),
        (["--require", "a b"], "takes a requirement"),
        (["--require", "a @ file:///a"], "which others lack"),
        (["--require", "a @ https://me:" + "pw@code.example/a.zip"], "a password in a URL"),
        (["--name", "thinkingbox"], "cannot be called"),
        (["--name", "2nd"], "cannot be called"),
        (["--include", "no-such-file"], "does not exist"),
        (["--include", __file__], "neither in a chosen domain"),
    ],
)
def test_a_wrong_option_is_refused(root, flags, cause):
    assert cause in refusal(root, *flags)


@pytest.mark.parametrize("name", [".env", "database.url", "runs/a/run.sqlite", ".git/config"])
def test_some_files_never_go_along(root, name):
    write_files(root / "shop", {name: PRIVATE})
    assert "never go along" in refusal(root, "--include", root / "shop" / name)


def test_nor_does_a_link_bring_one_along(root):
    write_files(root, {".env": PRIVATE})
    (root / "shop/policy/settings.txt").symlink_to(root / ".env")
    assert "never go along" in refusal(root)


def test_a_secret_is_refused_without_being_shown(root):
    policy = write_files(root / "shop/policy", {"access.md": f"# Access\n{URL}"}) / "access.md"
    said = refusal(root)
    assert f"{policy} holds what looks like a password in a URL, in line 2" in said
    assert "hunter2" not in said
    cleared = gather(folders_under(root / "shop"), [], [], not_secret=[policy])
    assert policy.read_bytes() in cleared.files.values()


@pytest.mark.parametrize(
    ("data", "is_code", "kind"),
    [
        (KEY.encode("utf-16"), False, "an API key, in line 1"),
        (b"\nDB_PASSWORD = 'correct-horse'", True, "a password or key, in line 2"),
        (b"SECRET_KEY = 'correct-horse'", True, "a password or key, in line 1"),
        (b"os.getenv('DB_PASSWORD', 'correct-horse')", True, "a password or key, in line 1"),
        (b"{'Authorization': 'Bearer correct-horse-12'}", True, "a password or key, in line 1"),
        (b"row.get('token', 'not-given'); f'Bearer {os.getenv(\"TOKEN\", \"\")}'", True, None),
        (b"x: as-in-the-environment", False, "the value of $SHOP_TOKEN, in line 1"),
        (b"password: 'correct-horse'", False, None),
        (b"key = os.environ['API_KEY']; f'postgresql://a:{password}@b'", True, None),
        (b"sk-a-long-name-of-something-in-the-shop http://shop:80/a@b", True, None),
    ],
)
def test_what_counts_as_a_secret(monkeypatch, data, is_code, kind):
    monkeypatch.setenv("SHOP_TOKEN", "as-in-the-environment")
    assert find_secret(data, is_code) == kind


@pytest.mark.thorough
def test_a_database_goes_only_when_named_and_without_its_deleted_rows(root):
    file = root / "shop/shop.db"
    edit(root, TABLES, f'{TABLES} database="shop.db",')
    with closing(sqlite3.connect(file)) as link:
        link.executescript(
            "PRAGMA secure_delete = OFF; PRAGMA journal_mode = WAL;"
            "CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT);"
            f"INSERT INTO notes VALUES (1, '{PRIVATE}'), (2, 'kept');"
            "DELETE FROM notes WHERE id = 1; PRAGMA wal_checkpoint;"
            "INSERT INTO notes VALUES (3, 'new');"
        )
        before = file.read_bytes()
        assert PRIVATE.encode() in before
        assert "could read every row" in refusal(root)
        write_files(root / "shop", {".env": PRIVATE, "runs/a/run.sqlite": PRIVATE})
        (root / "shop/settings.txt").symlink_to(root / "shop/.env")
        write(root, "--include", root / "shop")
        assert file.read_bytes() == before
    assert PRIVATE.encode() not in everything_in(root / "out")
    with closing(sqlite3.connect(root / "out/domains/shop/shop.db")) as link:
        assert link.execute("SELECT text FROM notes").fetchall() == [("kept",), ("new",)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (TABLES, f"database={URL!r},", "rests on a PostgreSQL server"),
        (TABLES, 'database="../shop.db",', "lies outside its folder"),
        (
            "tools=[",
            "tools=[McpServer(command='true', env={'A': '{database_url}'}), ",
            "rests on a program of your own",
        ),
    ],
)
def test_a_domain_that_rests_on_something_outside_is_refused(root, old, new, cause):
    edit(root, "class Base", "from thinkingbox_adapters.systems import McpServer\nclass Base")
    edit(root, old, new)
    said = refusal(root)
    assert (cause in said, "hunter2" in said) == (True, False)


def test_a_checkout_is_refused(tmp_path):
    with pytest.raises(UsageError, match="Only workflows"):
        tbenv("package", tmp_path, "--dataset", MINI, "--task", HOLD)


def test_no_file_of_the_users_is_touched(root):
    write_files(root, {"out/README.md": "mine"})
    for target, cause in (("out", "in use"), ("out/README.md", "in use"), ("shop/env", "outside")):
        with pytest.raises(UsageError, match=cause):
            tbenv("package", root / target, "--dataset", root / "shop")
    assert (everything_in(root / "out"), (root / "shop/env").exists()) == (b"mine", False)


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(NotADirectoryError):
        writing._write(tmp_path / "out", {PurePosixPath("a/b"): b"", PurePosixPath("a/b/c"): b""})
    assert not list(tmp_path.iterdir())


@pytest.mark.thorough
def test_a_file_that_the_code_reads_is_missed_and_can_be_included(tmp_path):
    root = make_project(tmp_path)
    reading = (
        "import os, pathlib\nos.getenv('SHOP_REGION')\n"
        "CAP = int(pathlib.Path(__file__).with_name('cap.txt').read_text())"
    )
    # The domain's own module, by its full name.
    by_name = {"models/figures.py": "from shop.cap import CAP", "shop/cap.py": reading}
    write_files(root, by_name | {"shop/cap.txt": "1000"})
    done = package(root)
    assert (done.returncode, (root / "shop_env").exists()) == (2, False)
    assert "helpers/shop/cap.txt" in done.stderr
    assert "Your code reads SHOP_REGION" in package(root, "--include", "shop/cap.txt").stdout


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("reading", "cause"),
    [
        ("Path('{root}/shop/role.txt').read_text()", "still reads {root}/shop/role.txt"),
        ("str([p.name for p in Path(__file__).parent.glob('*.txt')])", "goes otherwise"),
    ],
)
def test_a_copy_that_only_seems_to_work_is_refused(root, reading, cause):
    write_files(root, {"shop/role.txt": "You help."})
    edit(root, "class Base", "from pathlib import Path\nclass Base")
    edit(root, INSTRUCTIONS, reading.format(root=root))
    assert cause.format(root=root) in refusal(root)
