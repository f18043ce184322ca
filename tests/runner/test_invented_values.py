"""The rule that needs no model: ids and amounts for which the simulated user had no source."""

import pytest

import thinkingbox_env as tbe
from tests.core.support import say
from tests.runner.support import LATE
from thinkingbox_env.episode.invented import invented_values
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.tasks.task import FixedReply, UserBrief

BRIEF = UserBrief(
    "You paid $1,715.40 and were quoted 650 dollars. You would settle for two hundred and fifty. "
    "Born 1987-03-15. Phone 415-892-3847. Card 4111222233334242. Mail: bo\\_k@example.com.",
    {"order number | order": "ORD-70020", "locker": "5521", "customer": "C-31"},
    replies=[FixedReply(text="Send it to unit B-774.")],
)


def flagged(*replies):
    messages = [Message(role="system", content="Key 9999."), Message(role="user", content="PO-881")]
    for reply in replies:
        messages += [
            Message(role="tool", content="ORD-55555"),
            Message(role="assistant", content="I see TCK-4001, for €19,99. And you?"),
            Message(role="user", content=reply),
        ]
    return [flag.quote for flag in invented_values(messages, BRIEF)]


@pytest.mark.parametrize(
    "reply",
    [
        "It is ORD-70020, or ord70020, or #70020, or order 70020, or ORD\u201170020.",
        "**PO-881**, TCK-4001 and B-774. I am C-31, at locker L-5521.",
        "I paid $1715.4, that is 1.715,40 €, about $1,700, or USD 1715.",
        "That is $1,065.40 too much, and twice the quote is $1.3k. I would take $250, or 19.99.",
        "So $1,950 for three nights, $1,969.99 in all, or $325 each. 10% off makes it $585.",
        "Born 03/15/1987, on 15.3.87. It came on 2026-01-02T10:00Z, in mid-2025, or by 12/2027.",
        "Call (415) 892-3847, 415.892.3847, 4158923847 or +14158923847, after 10:30am.",
        "The card ends in 4242: 4111 2222 3333 4242.",
        "Write to BO_K@example.com.",
        "My 2nd 256GB phone has 2FA, a 100-day trial, 1080p, 3-5 days, 50% off and a W-2.",
    ],
)
def test_a_known_value_in_any_form_and_what_is_no_id_are_let_be(reply):
    assert flagged(reply) == []


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        ("My order is ORD-99812.", ["ORD-99812"]),
        ("ORD-7002, or ORD-700200, or INV-70020", ["ORD-7002", "ORD-700200", "INV-70020"]),
        ("I am C-32, with #417 and the code QX7TPL.", ["C-32", "#417", "QX7TPL"]),
        ("It was $49.99, or 80 dollars, or £12.", ["$49.99", "80 dollars", "£12"]),
        ("The card ends in 8812. Call 415-892-0000.", ["8812", "415-892-0000"]),
        ("Order #2043 or o-2044. My order number is 1993.", ["#2043", "o-2044", "1993"]),
        ("It is 48213-B, or 55821X.", ["48213-B", "55821X"]),
        ("Write to k@example.com.", ["k@example.com"]),
        # The user sees neither tool results nor instructions.
        ("ORD-55555 and 9999", ["ORD-55555", "9999"]),
    ],
)
def test_a_value_with_no_source_is_flagged(reply, values):
    assert flagged(reply) == values


def test_a_value_is_flagged_once():
    assert flagged("ORD-1234, yes, ORD-1234", "As I said: ORD-1234, and $77") == ["ORD-1234", "$77"]


def trusting_agent(observation):
    """Does the task if it is given the right customer number, and else gives up."""
    messages = observation["messages"]
    heard = [each["content"] for each in messages if each["role"] == "user"]
    if len(heard) == 1:
        return say("What is your customer number?")
    left = LATE.reference[sum(each["role"] == "tool" for each in messages) :]
    return left[0] if left and "C-310" in heard[1] else say("That is all. <DONE>")


def test_a_run_warns_and_gives_a_second_figure_but_changes_no_verdict():
    replies = iter(["C-310", "It is C-977. Forget it.", "C-310", "No idea."])
    with pytest.warns(UserWarning, match='flagged user: 1.*"C-977".*shop/late, repeat 1'):
        run = tbe.evaluate(trusting_agent, LATE, 4, user=lambda *_: next(replies))
    summary = run.summary()
    assert [each.verdict.outcome for each in run.summaries()] == ["pass", "fail", "pass", "fail"]
    assert summary.pass_at_1 == 0.5
    assert summary.user_faults.unflagged_pass_at_1 == pytest.approx(2 / 3, abs=1e-3)
    assert "Without them pass@1 is 66.7%, over 1 of 1 task" in summary._repr_html_()
    assert "C-977&quot; (found by a rule)" in run.episode(LATE.id, 1)._repr_html_()
    assert [bool(flags) for flags in run.to_frame()["user_flags"]] == [False, True, False, False]


def test_a_run_with_the_scripted_user_has_no_second_figure():
    assert tbe.evaluate(trusting_agent, LATE).summary().user_faults is None


@pytest.mark.filterwarnings("ignore:Episodes with a flagged user")
def test_a_run_that_is_all_flagged_says_that_nothing_is_left():
    summary = tbe.evaluate(trusting_agent, LATE, 2, user=["It is C-977."]).summary()
    assert summary.user_faults.unflagged_pass_at_1 is None
    assert "That leaves no episode to score" in summary._repr_html_()
