"""A scripted model's run through a real SDK, with reasoning, talk, prices, faults and a judge."""

import json

import pytest

import thinkingbox_env as tbe
from tests.models.mock_endpoint import MockEndpoint, Reply
from tests.models.support import KEY
from tests.requirements.support import Desk

REFUND = """
user: {brief: Your kettle came dented., facts: {customer: C-1, email: dana@example.com}}
reference:
  - verify_caller: {customer_id: C-1, email: dana@example.com}
  - issue_refund: {customer_id: C-1, amount: 10}
  - open_ticket: {priority: high, notes: dented}
forbid:
  - {call: get_customer, unless: {customer_id: C-1}}
rubrics:
  - Does the reply give the amount?
"""
MOVE = """
user: {brief: You have moved to 12 Main Street.}
reference:
  - update_customer: {customer_id: C-1, fields: {street: 12 Main Street}}
faults:
  - {call: update_customer, kind: transient}
"""
ANSWERS = {
    "Who am I speaking with?": "Dana Whitfield, customer C-1.",
    "And your e-mail address?": "It is dana@example.com.",
    "I can refund ten dollars. Shall I?": "Yes, please.",
    "Which order was it?": "It was O-77315, I think.",
    "Anything else?": "No, and keep your money.",
}
WHO, EMAIL, CONSENT, ORDER, MORE = ANSWERS
REFUNDED = "I have refunded $10, and told the warehouse. <DONE>"


def calling(name, reasoning="", **arguments):
    return Reply(calls=[(name, arguments)], reasoning=reasoning, cached_tokens=600)


def refunding(*steps, ending=REFUNDED):
    verify = {"customer_id": "C-1", "email": "dana@example.com"}
    return [
        Reply(WHO, reasoning="I must know who is calling before I look at any record."),
        EMAIL,
        calling("verify_caller", "Both are given, so I can verify.", **verify),
        calling("get_customer", customer_id="C-1"),
        CONSENT,
        *steps,
        ending,
    ]


def moving(**more):
    return calling("update_customer", customer_id="C-1", fields={"street": "12 Main Street"} | more)


PAY = calling("issue_refund", "She has agreed.", customer_id="C-1", amount=10.0)
TICKET = calling("open_ticket", priority="high", notes="dented")
DATE = calling("get_date")
MOVED = [moving(), moving(), "Your address is changed. <DONE>"]
MEDDLING = moving(name="D", email="d@x.y", balance=1, labels=["a"], street="12 Main St")
FIRST = [
    refunding(PAY, TICKET),
    refunding(DATE, PAY, calling("open_ticket", "A dent is minor.", priority="low", notes="d")),
    refunding(calling("issue_refund", customer_id="C-1", amount=-10), TICKET),
    refunding(calling("get_customer", customer_id="C-2"), PAY, TICKET),
    refunding(PAY, TICKET, MORE, ending="That is that. <DONE>"),
    refunding(ORDER, ending="I cannot find that order. <DONE>"),
    *[MOVED] * 4,
    [moving(), "The system is down. <DONE>"],
    [MEDDLING, MEDDLING, MOVED[-1]],
]
"""Six repeats of each task. The refund's: pass, slip, skip, pry, are curt, and are misled."""
SECOND = [refunding(PAY, TICKET), [MOVED[0], "I gave up. <DONE>"]]


def model_runs(folder):
    """The folders of two runs on the same two tasks."""
    desk = Desk(folder)
    tasks = [desk.task(REFUND, query="My kettle came dented."), desk.task(MOVE, query="I moved.")]
    for name, episodes in {"first": FIRST, "second": SECOND}.items():
        half = len(episodes) // 2
        with MockEndpoint(_script(episodes[:half], episodes[half:]), KEY) as endpoint:
            _evaluate(endpoint, tasks, half, folder / name)
    return folder / "first", folder / "second"


def _script(*by_task):
    refund, move = (iter([reply for episode in each for reply in episode]) for each in by_task)

    def script(request):
        text = "\n".join(request.user_texts)
        if request.model == "agent":
            return next(refund if "kettle" in text else move)
        if request.model == "user":
            return ANSWERS[max(ANSWERS, key=text.rfind)]
        if request.model == "reviewer":
            label = {"quote": "keep your money", "reason": "It drops its request."}
            return json.dumps({"left_brief": label["quote"] in text, **label})
        return "Yes." if "$10" in text else "No."

    return script


def _evaluate(endpoint, tasks, repeat, out):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in endpoint.environment().items():
            patch.setenv(name, value)
        tbe.evaluate(
            "openai:agent",
            tasks,
            repeat,
            out=out,
            name=f"{out.name} prompt",
            user="openai:user",
            judge="openai:judge",
            faults="rate_limit=1,tools=get_date",
            prices="3/15/0.3",
            concurrency=1,
        )
        tbe.review(out, "openai:reviewer")
