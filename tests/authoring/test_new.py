import json
import os

import pytest

from tests.authoring.support import python, tbenv, write_files
from thinkingbox_env import UsageError


def test_a_new_domain_passes_its_own_tests_and_runs(tmp_path):
    folder = tmp_path / "my café"
    assert "'my café/damaged-order'" in tbenv("new", folder).stdout
    tested = python("-m", "pytest", "-q", folder, cwd=tmp_path)
    assert "5 passed" in tested.stdout, tested.stdout
    run = tbenv(
        "run", "--dataset", folder, "--agent", "reference", "--out", tmp_path / "run", "--json"
    )
    assert json.loads(run.stdout)["pass_at_1"] == 1


@pytest.mark.parametrize("existing", ["shop", "shop/tasks/damaged-order.yaml", "shop/domain.py"])
def test_nothing_is_written_if_anything_would_be_overwritten(tmp_path, existing):
    write_files(tmp_path, {existing: "mine"})
    with pytest.raises(UsageError, match="Name a new folder"):
        tbenv("new", tmp_path / "shop")
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_another_package_ships_a_domain_by_entry_point(tmp_path):
    tbenv("new", tmp_path / "acme" / "store")
    write_files(
        tmp_path,
        {
            "acme/__init__.py": "",
            "acme/store/__init__.py": "",
            "acme-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: acme\nVersion: 1.0\n",
            "acme-1.0.dist-info/entry_points.txt": "[thinkingbox_env.domains]\nacme = acme.store\n",
        },
    )
    script = (
        "import gymnasium, thinkingbox_env.testing as testing\n"
        "testing.assert_passes('acme/damaged-order', seed=3)\n"
        "print(gymnasium.make('thinkingbox/acme-damaged-order-v0').reset()[1]['task'])"
    )
    result = python("-c", script, env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert result.stdout.strip() == "acme/damaged-order", result.stderr
