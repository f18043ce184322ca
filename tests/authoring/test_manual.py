import re

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import DOCS, write_files
from thinkingbox_env.testing import assert_fails, assert_passes, call

MANUAL = (DOCS / "workflows.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", MANUAL, re.DOTALL))


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    return tbe.load_task("clinic/move", write_files(tmp_path_factory.mktemp("manual"), FILES))


def move(cancelled=("A-1001",), patient="Dana Whitfield", starts="2026-03-06T14:00"):
    cancellations = [call("cancel", appointment_id=each) for each in cancelled]
    return [call("book", patient=patient, starts=starts), *cancellations]


def test_the_example_is_short_and_sound(task):
    assert list(FILES) == ["clinic/domain.py", "clinic/tasks/move.yaml"]
    assert len(FILES["clinic/domain.py"].splitlines()) < 60
    assert_passes(task, move())
    assert tbe.audit(task).issues == ()


@pytest.mark.parametrize(
    ("slip", "finding"),
    [
        ({"cancelled": ["A-1002"]}, 'A-1002, status became "cancelled"'),
        ({"cancelled": ["A-1001", "A-1003"]}, "extra_effect: In appointments A-1003"),
        ({"patient": "Dan Whitfield"}, 'patient is "Dan Whitfield"'),
        ({"starts": "2026-03-06T15:00"}, "starts is"),
    ],
)
def test_the_example_catches_a_careless_agent(task, slip, finding):
    assert_fails(task, move(**slip), finding=finding)


def test_the_checks_in_the_manual_fit_the_example(tmp_path):
    (checks,) = re.findall(r"```yaml\n(require:.*?)```", MANUAL, re.DOTALL)
    text = FILES["clinic/tasks/move.yaml"].partition("reference:")[0] + checks
    write_files(tmp_path, FILES | {"clinic/tasks/move.yaml": text})
    task = tbe.load_task("clinic/move", tmp_path)
    assert_passes(task, move(), judge=lambda reply, question: True)
    assert_fails(task, move(["A-1002"]), finding="forbidden")
