import pytest

import thinkingbox_env as tbe
from tests.results.support import run_of, tasks_with


def test_outages_are_excluded_and_are_no_regression():
    healthy, outages = tasks_with(*"P" * 20), tasks_with(*"E" * 6, *"P" * 14)
    result = tbe.compare(run_of(healthy), run_of(outages))
    assert (result.pairs, result.excluded, result.difference) == (14, 6, 0)
    assert (result.conclusion, result.worse) == ("unclear", [])


def test_a_real_drop_is_a_regression_and_its_mirror_an_improvement():
    a = run_of(tasks_with(*["PP"] * 19, "FP"))
    b = run_of(tasks_with("FF", *["PF"] * 11, *["PP"] * 8))
    result = tbe.compare(a, b)
    assert (result.conclusion, result.difference) == ("worse", -0.3)
    assert result.difference_ci[0] < -0.3 < result.difference_ci[1] < 0
    assert (len(result.worse), result.worse[0].task, result.better[0].task) == (12, "d/00", "d/19")
    assert tbe.compare(b, a).conclusion == "better"


def test_five_changed_tasks_could_be_chance():
    result = tbe.compare(run_of(tasks_with(*"P" * 30)), run_of(tasks_with(*"F" * 5, *"P" * 25)))
    assert (result.conclusion, result.difference_ci[1]) == ("unclear", 0)


@pytest.mark.parametrize("tasks", [3, 30])
def test_runs_that_agree_everywhere_still_get_an_interval_with_a_width(tasks):
    run = run_of(tasks_with(*["PP"] * tasks))
    low, high = tbe.compare(run, run).difference_ci
    assert -low == high == pytest.approx(1 - 0.025 ** (1 / tasks))


def test_differences_beyond_the_agent_are_warnings():
    a = run_of({"d/1": "PU", "d/2": "PP"})
    settings = {"agent": {"name": "new"}, "seed": 7}
    result = tbe.compare(a, run_of({"d/1": "PFP"}, settings=settings, fingerprint="edited"))
    assert result.agent_changes == ["agent.name was 'mine' and is now 'new'"]
    assert (result.pairs, result.excluded, result.unpaired) == (1, 1, 3)
    for phrase in ("only A has", "seed was 0", "repeats differ", "tools differ", "tbenv regrade"):
        assert sum(phrase in warning for warning in result.warnings) == 1
    assert tbe.compare(a, a).warnings == []


@pytest.mark.parametrize(
    ("a", "b", "missed"),
    [
        ("PPPPPPPP", "PPPPPPPF", None),
        ("EPPPPPPP", "PPPPPPPP", None),
        ("PP", "PP", None),
        ("PPPPPPPP", "FFFFFFFF", "B is worse"),
        ("PP", "PF", "any drop counts"),
        ("PPPPPPPP", "PPPPPPP-", "B is unfinished"),
        ("PPPPPPP-", "PPPPPPPP", "A is unfinished"),
        ("PPPPPPPP", "PPPPPPPE", "B has 1 error"),
        ("PP", "UU", "no graded episode in common"),
    ],
)
def test_the_regression_gate(tbenv, tmp_path, a, b, missed):
    folders = tmp_path / "a", tmp_path / "b"
    for letters, folder in zip((a, b), folders, strict=True):
        run_of(tasks_with(*letters), folder)
    assert tbenv("compare", *folders).status == 0
    done = tbenv("compare", *folders, "--fail-on-regression")
    assert done.status == bool(missed)
    assert missed in done.err if missed else not done.err
