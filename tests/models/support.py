import json

from typer.testing import CliRunner

import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.models.mock_endpoint import Reply
from thinkingbox_adapters.cli.app import app

KEY = "sk-test-7f3a9c1e5b"
DONE = "That is settled. <DONE>"
LOOK_UP = ("get_customer", {"customer_id": "C-310"})
QUESTION = "What is your customer number?"
ANSWER = "It is C-310."


def late():
    return tbe.load_task("shop/late", SHOP)


def play(agent, task=None, **options):
    (episode,) = tbe.evaluate(agent, task or late(), **options).episodes()
    return episode


def reference_calls(task):
    return [(action["tool_name"], action["arguments"]) for action in task.reference]


def solver(calls_for):
    """A script for three models. The agent asks a question, makes the calls in turn, and ends."""

    def script(request):
        if request.model != "agent":
            return {"user": ANSWER, "judge": "Yes."}[request.model]
        if len(request.user_texts) == 1:
            return QUESTION
        left = calls_for(request.user_texts[0])[len(request.tool_results) :]
        return Reply(calls=left[:1], reasoning="One more.") if left else DONE

    return script


def tbenv(*arguments):
    """The JSON that a command prints. Its errors are raised."""
    result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)
