import pytest

import thinkingbox_env as tbe
from tests.suite.support import DOMAINS


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_built_in_suite_is_clean(domain, thorough):
    every = 1 if thorough else 6
    if domain == "pharmacy":
        # Each of its workflows takes about fifty long episodes to audit.
        every = 6 if thorough else 30
    report = tbe.audit(tbe.load_tasks(domain=domain)[::every], processes=1)
    assert [f"{issue.task}: {issue.message}" for issue in report.issues] == []
    assert report.skipped == ()
