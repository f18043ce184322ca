import pytest

import thinkingbox_env as tbe
from thinkingbox_env.testing import assert_fails


def issues_of(checkout, name, kind):
    (task,) = tbe.load_tasks(checkout, task=f"*:{name}")
    report = tbe.audit(task)
    assert report.counts.keys().isdisjoint({"probe_error", "reference_fails", "nondeterministic"})
    return task, [issue for issue in report.issues if issue.kind == kind]


def test_the_task_that_needs_no_action(benchmark_checkout):
    assert len(issues_of(benchmark_checkout, "test_he_017", "idle_passes")[1]) == 1


@pytest.mark.parametrize("name", ["test_sa_001", "test_onb_001"])
def test_only_a_swap_that_leaves_equivalent_records_is_an_issue(benchmark_checkout, name):
    task, (issue,) = issues_of(benchmark_checkout, name, "order_sensitive")
    assert assert_fails(task, issue.trajectory).equivalent
    assert "asset_management_api" not in issue.message  # That swap changes a device's status.


def test_a_hashed_update_time(benchmark_checkout):
    task, (issue,) = issues_of(benchmark_checkout, "test_bmd_001", "repeat_sensitive")
    assert_fails(task, issue.trajectory, finding="updated_at")


def test_the_tools_that_read_the_real_date(benchmark_checkout):
    _, issues = issues_of(benchmark_checkout, "test_case_ST013_001", "clock_dependent")
    tools = {issue.trajectory[-1]["tool_name"] for issue in issues}
    assert tools == {"check_warranty_coverage", "get_promotion_details"}
