import re
import shlex

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import DOCS, tbenv, write_files
from tests.requirements.support import Desk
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


def test_the_manual_s_recording_gives_the_file_that_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands, typed, recorded = re.findall(r"```\w*\n(.*?)```", MANUAL, re.DOTALL)[:3]
    for command in commands.splitlines():
        result = tbenv(*shlex.split(command)[1:], typed=re.sub(r"(?m)^.*?> ", "", typed))
        assert result.exit_code == 0
    assert (tmp_path / "shop/tasks/dent.yaml").read_text().partition("\n")[2] == recorded
    assert tbenv("audit", "--dataset", "shop").exit_code == 0


WISHES = re.findall(r"(?m)^\| ([^|`]+) \| `(.+)` \|$", MANUAL.partition("## A domain by")[0])
REFERENCE = """
reference:
  - verify_caller: {customer_id: C-1, email: dana@example.com}
  - issue_refund: {customer_id: C-1, amount: 10}
  - update_customer: {customer_id: C-1, fields: {street: 12 Main Street}}
  - open_ticket: {priority: high, notes: It came dented.}
  - send_email: {to: dana@example.com}
reply: I refunded $10.
"""


def test_each_line_of_the_manual_s_table_is_a_live_check(tmp_path):
    desk = Desk(tmp_path)
    assert len(WISHES) == 16
    for wish, lines in WISHES:
        task = desk.task("" if "expect" in lines else REFERENCE, lines.replace("`<br>`", "\n"))
        player = [call("open_ticket", priority="urgent")] if "other" in lines else "reference"
        assert_passes(task, player, judge=lambda text, question: True)
        assert not task.check_outline().dead, wish
