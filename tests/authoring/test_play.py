import pytest

from tests.authoring.support import tbenv
from tests.core.support import SHOP


def play(*lines):
    return tbenv("play", "shop/late", "--dataset", SHOP, typed="\n".join(lines))


def test_a_person_can_solve_a_task():
    result = play(
        "tools",
        "show get_customer",
        "say What is your customer number?",
        "credit customer_id=C-310 amount=33",
        'call open_ticket {"customer_id": "C-310", "status": "hold"}',
        "call tag_ticket ticket_id=T-900001 label='late'",
        "say All done. <DONE>",
    )
    for shown in ("credit customer_id= amount=", "Such as C-100.", "user: Customer number: C-310"):
        assert shown in result.stdout
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "verdict: pass (done)")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("tols", "Did you mean 'tools'?"),
        ("call credt amount=1", "Did you mean 'credit'?"),
        ("show", "Name a tool."),
        ("say", "Say what?"),
        ("finish the job", "Not a command"),
        ("credit C-310", "Expected key=value"),
        ('credit {"amount": ', "Nothing was called."),
        ("subscribe email='a", "Nothing was called."),
        ("credit amount=much", "Invalid arguments"),
        ("subscribe email=007", "verdict: fail"),
        ("get_customer customer_id=12", "There is no customer '12'"),
    ],
)
def test_typos_are_answered_and_the_end_of_input_grades(line, answer):
    result = play(line)
    assert answer in result.stdout
    assert "verdict: fail (finished)" in result.stdout


def test_control_characters_never_reach_the_terminal():
    shown = play('subscribe {"email": "\\u009b2J"}', "\x1b[2J").stdout
    assert "\\x9b2J" in shown
    assert not {"\x1b", "\x9b"} & set(shown)


def test_a_broken_tool_is_an_error():
    result = play("write_then_fail how=bug")
    assert (result.exit_code, "verdict: error" in result.stdout) == (1, True)
