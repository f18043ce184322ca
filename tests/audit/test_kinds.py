import json

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import tbenv, write_files
from thinkingbox_env.testing import assert_fails, assert_passes, play

HOLD = "set_status: {ticket_id: T-1, status: hold}"
TWO_TICKETS = (
    "reference: [open_ticket: {status: hold}, tag: {ticket_id: T-900001, label: a}, "
    "open_ticket: {status: solved}, tag: {ticket_id: T-900002, label: b}]"
)


def desk(folder, *texts, tool=None):
    domain = (
        f"from tests.audit import desk\ndomain = desk.with_tools({(tool and f'desk.{tool}') or ''})"
    )
    tasks = {f"tasks/{n}.yaml": f"query: Hi\n{text}" for n, text in enumerate(texts)}
    write_files(folder, {"domain.py": domain, "seed.yaml": "tickets: [id: T-1]", **tasks})
    return tbe.load_tasks(folder)


def only_issue(tasks, kind):
    (issue,) = tbe.audit(tasks).issues
    assert issue.kind == kind, issue.message
    return issue


@pytest.mark.parametrize(
    "text",
    [
        TWO_TICKETS,
        "reference: [days_left: {ticket_id: T-1}, charge: {ticket_id: T-1, amount: 1}]",
        "reference: [postpone: {ticket_id: T-1}]",
        "reference: [fine: {ticket_id: T-1}]",
        f"reference: [{HOLD}, note_mood: {{ticket_id: T-1, mood: 3}}]",
        "reference: [charge: {ticket_id: T-1, amount: 5}]\nignore: [tickets.fee]",
        f"reference: [{HOLD}, tag: {{ticket_id: T-1, label: a}}]\nignore: [tags]",
        f"reference: [{HOLD}, postpone: {{ticket_id: T-1}}]\nalternatives: [[{HOLD}]]",
        # In the other order the ticket really ends up on hold.
        "reference: [charge: {ticket_id: T-1, amount: 5}, "
        "set_status: {ticket_id: T-1, status: solved}]",
    ],
)
def test_sound_tasks_are_clean(tmp_path, text):
    report = tbe.audit(desk(tmp_path, text))
    assert (report.issues, report.skipped) == ((), ())


def test_a_broken_reference_is_reported_and_the_audit_goes_on(tmp_path):
    tasks = desk(
        tmp_path, "reference: [postpone: {ticket_id: T-7}]", "reference: [x: {}]", TWO_TICKETS
    )
    first, second = tbe.audit(tasks).issues
    assert (first.kind, second.kind) == ("reference_fails", "reference_fails")
    assert "There is no ticket 'T-7'" in first.message
    assert list(first.trajectory) == tasks[0].reference


def test_idle_passes_and_a_task_without_a_reference_says_what_was_skipped(tmp_path):
    report = tbe.audit(desk(tmp_path, "forbid: [table: tags]"))
    assert report.counts == {"idle_passes": 1}
    assert "no reference" in report.skipped[0].message


def test_a_check_on_a_generated_id_does_not_depend_on_order(tmp_path):
    check = "require: [{table: tickets, where: {id: T-900001}, fields: {status: hold}}]"
    assert tbe.audit(desk(tmp_path, f"{TWO_TICKETS}\n{check}")).issues == ()


def test_an_id_inside_a_label_is_order_sensitive_and_later_uses_are_followed(tmp_path):
    tasks = desk(tmp_path, TWO_TICKETS.replace("label: b", "label: after T-900001"))
    issue = only_issue(tasks, "order_sensitive")
    assert_fails(tasks[0], issue.trajectory)
    tags = [action["arguments"] for action in issue.trajectory if action.get("tool_name") == "tag"]
    assert tags == [
        {"ticket_id": "T-900002", "label": "a"},
        {"ticket_id": "T-900001", "label": "after T-900002"},
    ]


@pytest.mark.parametrize(
    ("tool", "step", "field"),
    [
        ("revise", "revise: {ticket_id: T-1, status: hold}", "revision"),
        ("update_ticket", "open_ticket: {status: hold}", "due"),
        ("update_item", "open_ticket: {status: hold}", "due"),
    ],
)
def test_graded_bookkeeping_is_repeat_sensitive(tmp_path, tool, step, field):
    tasks = desk(tmp_path, f"reference: [{step}]", tool=tool)
    assert_fails(tasks[0], only_issue(tasks, "repeat_sensitive").trajectory, finding=field)


@pytest.mark.parametrize(
    ("steps", "says"),
    [
        (f"set_status: {{ticket_id: T-1, status: solved}}, {HOLD}", "without step 1"),
        ("postpone: {ticket_id: T-1}, set_status: {ticket_id: T-1, status: open}", "already there"),
        ("open_ticket: {status: open}, " + HOLD.replace("T-1", "T-900001"), "overwritten"),
        ("solve: {ticket_id: T-1, refund: true}", "stores it nowhere"),
    ],
)
def test_unchecked_writes(tmp_path, steps, says):
    tasks = desk(tmp_path, f"reference: [{steps}]", tool="solve")
    issue = only_issue(tasks, "unchecked_write")
    assert says in issue.message
    assert list(issue.trajectory[:-1]) != tasks[0].reference
    assert_passes(tasks[0], issue.trajectory)


def test_a_tool_that_reads_the_real_date_is_found_though_no_reference_calls_it(tmp_path):
    issue = only_issue(desk(tmp_path, f"reference: [{HOLD}]", tool="is_overdue"), "clock_dependent")
    assert "overdue is false and then true" in issue.message
    assert [action["tool_name"] for action in issue.trajectory] == ["is_overdue"]


def test_chance_is_not_mistaken_for_the_clock(tmp_path):
    tasks = desk(tmp_path, f"reference: [{HOLD}]", tool="get_token")
    assert "get_token" in only_issue(tasks, "nondeterministic").message


def test_a_random_write_is_nondeterministic(tmp_path):
    report = tbe.audit(desk(tmp_path, "reference: [scramble: {ticket_id: T-1}]", tool="scramble"))
    assert report.counts == {"reference_fails": 1, "nondeterministic": 1}
    assert "tickets differs in fee" in report.issues[1].message
    assert "reference fails" in report.skipped[0].message


def test_an_error_in_a_probe_is_not_a_clean_result(tmp_path):
    tasks = desk(tmp_path, "reference: [split_fee: {ticket_id: T-1, others: 3}]", tool="split_fee")
    issue = only_issue(tasks, "probe_error")
    assert play(tasks[0], issue.trajectory).verdict.outcome == "error"


def test_the_command_selects_tasks_and_exits_with_1_on_issues(tmp_path):
    desk(tmp_path, "forbid: [table: tags]", f"reference: [{HOLD}]")
    clean = tbenv("audit", "--dataset", tmp_path, "--task", "*/1")
    assert (clean.exit_code, "No issues." in clean.stdout) == (0, True)
    shown = tbenv("audit", "--dataset", tmp_path, "--trajectories").stdout
    assert all(text in shown for text in ("idle_passes: ", "submit_message", "Skipped in"))
    result = tbenv("audit", "--dataset", tmp_path, "--seed", 2, "--json")
    (issue,) = json.loads(result.stdout)["issues"]
    assert (result.exit_code, issue["kind"], issue["seed"]) == (1, "idle_passes", 2)
    assert issue.keys() >= {"task", "message", "trajectory"}


def test_several_processes_find_what_one_does(tmp_path):
    tasks = desk(tmp_path, *["forbid: [table: tags]", f"reference: [{HOLD}]"] * 4)
    report = tbe.audit(tasks, processes=2)
    assert report == tbe.audit(tasks)
    assert report.counts == {"idle_passes": 4}


@pytest.mark.parametrize("tasks", [[], "retail/late-delivery", 3])
def test_anything_but_tasks_is_refused(tasks):
    with pytest.raises(tbe.UsageError, match="load_tasks"):
        tbe.audit(tasks)
