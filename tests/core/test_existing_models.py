"""Verdicts on models that were written for an application, not for this package."""

from pathlib import Path

import pytest

import thinkingbox_env as tbe
from thinkingbox_env.testing import assert_fails, assert_passes, call, play

DOMAIN = (Path(__file__).parent / "hotel_domain.py").read_text(encoding="utf-8")
SEED = """
rooms: [{number: 1}, {number: 2}]
guests: [{id: 1, name: Ada, code: 1.10}]
notices: [{text: Welcome, seen: no}]
"""


@pytest.fixture
def task(tmp_path):
    def written(text):
        (tmp_path / "hotel" / "tasks").mkdir(parents=True)
        for name, content in {"domain.py": DOMAIN, "seed.yaml": SEED}.items():
            (tmp_path / "hotel" / name).write_text(content, encoding="utf-8")
        (tmp_path / "hotel" / "tasks" / "case.yaml").write_text(f"query: Hi\n{text}")
        return tbe.load_task("hotel/case", tmp_path / "hotel")

    return written


@pytest.mark.parametrize("tool", ["add_room", "renumber_first_room"])
def test_a_number_that_the_agent_chose_as_a_key_is_graded(task, tool):
    case = task(f"reference: [{tool}: {{number: 3}}]")
    assert_passes(case)
    assert_fails(case, [call(tool, number=4)])


def test_a_key_that_the_database_picked_may_equal_an_argument(task):
    case = task("reference: [add_guest: {name: Bo, nights: 2}, add_guest: {name: Cy, nights: 7}]")
    assert_passes(case, case.reference[::-1])


@pytest.mark.parametrize("tool", ["cut_key", "issue_voucher"])
def test_new_uuids_and_new_ids_outside_a_simple_key_do_not_depend_on_order(task, tool):
    case = task(f"reference: [{tool}: {{room: 1}}, {tool}: {{room: 2}}]")
    assert_passes(case, case.reference[::-1])
    assert_fails(case, [case.reference[0]] * 2)


def test_new_rows_in_an_ignored_table_do_not_upset_the_matching(task):
    case = task("ignore: [guests]\nreference: [issue_voucher: {room: 1}, issue_voucher: {room: 2}]")
    assert_passes(case, [call("add_guest", name="Bo"), *case.reference[::-1]])


def test_a_new_row_cannot_hide_a_deletion_by_taking_its_number(task):
    case = task("forbid: [{table: guests, change: delete}]")
    assert_fails(case, [call("remove_guest", guest=1), call("add_guest", name="Bo")])


def test_a_value_outside_an_enum_column_is_the_agents_mistake(task):
    case = task("reference: [set_state: {number: 1, state: dirty}]")
    episode = play(case, [call("set_state", number=1, state="filthy"), *case.reference])
    assert episode.verdict.passed
    assert [m.tool_error for m in episode.messages if m.role == "tool"] == ["execution_error", None]


def test_a_reference_sets_only_the_nested_fields_that_it_names(task):
    case = task("reference: [edit_guest: {guest: 1, edit: {nights: 3}}]")
    assert case.reference[0]["arguments"] == {"guest": 1, "edit": {"nights": 3}}
    assert_passes(case, [call("edit_guest", guest=1, edit={"nights": 3})])


def test_a_decorated_text_column_keeps_what_was_typed(task):
    assert_passes(task("require: [{table: guests, fields: {code: '1.10'}}]"), "idle")


def test_an_ignored_field_of_a_table_without_a_key_may_change(task):
    assert_passes(task("forbid: [{table: notices}]"), [call("read_notices")])


@pytest.mark.parametrize("narrowed", ["change: update", "fields: [text]"])
def test_a_check_that_could_never_fire_is_refused(task, narrowed):
    with pytest.raises(tbe.TaskError, match="notices has no primary key"):
        play(task(f"forbid: [{{table: notices, {narrowed}}}]"), "idle")
