"""!
scenario: faults
"""


def test_faults(x, judge):
    """!
    query: Try the tools.
    """
    assert x.effects["desk"]["result_db_hash"] == x.effects["desk"]["golden_db_hash"]


def test_not_ready(x, judge):
    """!
    query: Left out of every list.
    tags: [skip]
    """
