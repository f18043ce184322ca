import pytest

from thinkingbox_adapters.cli.play_session import _read_arguments
from thinkingbox_env.backends.session import ToolSpec
from thinkingbox_env.errors import UsageError

FIELDS = {"items": {"type": "array"}, "note": {"type": "string"}, "count": {"type": "integer"}}
TOOL = ToolSpec("book", "", {"properties": FIELDS})


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (
            'items=[{"sku": "A B"}, "it\'s"] count=2',
            {"items": [{"sku": "A B"}, "it's"], "count": 2},
        ),
        ("""items='["a"]' note="x y=[1] z" """, {"items": ["a"], "note": "x y=[1] z"}),
        ('note={"a": 1}', {"note": '{"a": 1}'}),
        ("note=[urgent] count=1", {"note": "[urgent]", "count": 1}),
        ("note=[1]st", {"note": "[1]st"}),
        ("note=a\\ b", {"note": "a b"}),
    ],
)
def test_a_json_value_keeps_its_quotes(written, meant):
    assert _read_arguments(written, TOOL) == meant


def test_an_open_quote_calls_nothing():
    with pytest.raises(UsageError, match="No closing quotation"):
        _read_arguments('note="a b', TOOL)
