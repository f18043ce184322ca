import json
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.models.mock_endpoint import Fault, Reply
from tests.models.prompt_cache import PromptCache
from tests.models.support import DONE, LOOK_UP, late, play, reference_calls, solver, tbenv
from thinkingbox_adapters.cli.app import app
from thinkingbox_adapters.models import model_agent, model_judge
from thinkingbox_env.scores.wording import spending

SEARCH = ("search_policy", {"query": "refund"})
LONG_TEXT = "Sorry. " * 2000


def solving(tasks):
    return solver({task.query: reference_calls(task) for task in tasks}.get)


def with_usage(usage):
    return Reply(DONE, edit=lambda body: body.update(usage=usage))


@pytest.mark.parametrize(
    ("usage", "counted"),
    [
        ({"total_tokens": 7010}, (5000, 2010, 0)),
        ({"completion_tokens_details": {"reasoning_tokens": 2000}}, (5000, 2010, 0)),
        (
            {"total_tokens": 5015, "completion_tokens_details": {"reasoning_tokens": 5}},
            (5000, 15, 0),
        ),
        (
            {"total_tokens": 5010, "completion_tokens_details": {"reasoning_tokens": 5}},
            (5000, 10, 0),
        ),
        ({"prompt_cache_hit_tokens": 4000}, (5000, 10, 4000)),
        (
            {"total_tokens": 14010, "prompt_tokens_details": {"cached_tokens": 9000}},
            (14000, 10, 9000),
        ),
    ],
)
def test_each_billed_token_is_counted_once(endpoint, usage, counted):
    endpoint.script = [with_usage({"prompt_tokens": 5000, "completion_tokens": 10, **usage})]
    used = play("openai:m").tokens["agent"]
    assert (used.input, used.output, used.cached) == counted


@pytest.mark.parametrize(("price", "of_writes"), [("10/50/1/20", 20), ("10/50/1", 12.5)])
def test_cache_writes_have_their_own_price(endpoint, provider, price, of_writes):
    endpoint.script = [Reply(DONE, input_tokens=1000, cached_tokens=600, written_tokens=300)]
    summary = tbe.evaluate(f"{provider}:m", late(), prices=price).summary()
    assert summary.cost.total * 1e6 == pytest.approx(100 * 10 + 600 + 300 * of_writes + 7 * 50)
    said = " ".join(spending(summary))
    assert "60.0% of the input was read from cache, and 30.0% written to it" in said
    assert ("taken to cost 1.25 times" in said) == (of_writes == 12.5)


def test_a_budget_stops_a_run_whose_tokens_are_not_told(endpoint, tmp_path):
    def run(**options):
        return tbe.evaluate("openai:m", late(), 5, concurrency=1, out=tmp_path, **options).summary()

    endpoint.script = lambda _: with_usage(None)
    stopped = run(prices="1/1", max_cost=9)
    assert stopped.episodes == 1 and "gives no token counts" in stopped.stopped
    assert "Replies with no counts: 1" in spending(stopped)[0]
    assert run(prices="0/0", max_cost=9).complete, "a model that is free needs no counts"


@pytest.mark.parametrize(("reports", "episodes"), [(False, 3), (True, 6)])
def test_a_budget_stops_an_agent_that_never_reports(reports, episodes):
    def agent(_):
        if reports:
            tbe.report_usage(10, 1, cached=2, cache_written=3)
        return {"type": "finish"}

    summary = tbe.evaluate(agent, late(), 6, prices="1/1", max_cost=9).summary()
    assert (summary.episodes, "report_usage" in (summary.stopped or "")) == (episodes, not reports)
    assert summary.tokens.cache_written == 18 * reports


def test_a_long_request_to_anthropic_is_kept_alive_and_waited_for(endpoint, monkeypatch):
    options, set_option = [], socket.socket.setsockopt

    def noting(self, *option):
        options.append(option)
        set_option(self, *option)

    monkeypatch.setattr(socket.socket, "setsockopt", noting)
    model_agent("anthropic:m", max_tokens=64_000).probe()
    assert (socket.SOL_SOCKET, socket.SO_KEEPALIVE, True) in options
    assert float(endpoint.requests[0].headers["x-stainless-read-timeout"]) >= 1799


def test_a_domains_prefix_is_written_once_however_many_episodes_start_together(endpoint):
    tasks = [task for task in tbe.load_tasks() if task.domain in ("retail", "travel")][15:39]
    replies = []
    cache = PromptCache(solving(tasks), latency=0.05)
    endpoint.script = lambda request: replies.append(cache(request)) or replies[-1]
    summary = tbe.evaluate("anthropic:agent", tasks, concurrency=24, judge="none").summary()
    assert summary.state_passed == 24
    assert sum(reply.cached_tokens == 0 for reply in replies) == 2
    assert summary.cache_share > 0.9 and summary.warnings == {}


def test_a_batch_longer_than_the_look_back_keeps_the_conversation_cached(endpoint):
    replies = iter([Reply(calls=[LOOK_UP]), Reply(calls=[LOOK_UP] * 15), DONE])
    cache, answered = PromptCache(lambda _: next(replies)), []
    endpoint.script = lambda request: answered.append(cache(request)) or answered[-1]
    agent = model_agent("anthropic:m")()

    def wordy(seen):
        seen["messages"][0]["content"] += LONG_TEXT
        return agent(seen)

    play(wordy)
    assert answered[2].cached_tokens == answered[1].input_tokens


def test_a_server_without_automatic_caching_gets_marks_and_one_without_any_gets_none(endpoint):
    def marks_after_refusing(refused):
        endpoint.script = lambda r: Fault(400, "cache_control: extra") if refused(r.body) else DONE
        play("anthropic:m")
        return json.dumps(endpoint.requests[-1].body).count("cache_control")

    assert marks_after_refusing(lambda body: "cache_control" in body) == 3
    assert marks_after_refusing(lambda body: "cache_control" in json.dumps(body)) == 0


def test_a_chosen_lifetime_goes_on_every_mark(endpoint):
    endpoint.script = [DONE]
    play(model_agent("anthropic:m", parameters={"cache_control": {"ttl": "1h"}}))
    sent = json.dumps(endpoint.requests[0].body)
    assert sent.count("cache_control") == sent.count('{"type": "ephemeral", "ttl": "1h"}') == 3


@pytest.mark.parametrize("provider", ["openai", "openai-responses"])
def test_openai_gets_one_cache_key_for_each_domain(endpoint, provider):
    endpoint.script = lambda _: DONE
    # A task with a date or tools of its own has another prefix than its domain's.
    tasks = [task for task in tbe.load_tasks()[::6] if not (task.file.now or task.file.tools)]
    tbe.evaluate(f"{provider}:m", tasks, 2, vary=True, judge="none")
    keys = {request.body["prompt_cache_key"] for request in endpoint.requests}
    prefixes = {json.dumps([r.body["tools"], r.items[0]]) for r in endpoint.requests}
    assert len(keys) == len(prefixes) == len({task.domain for task in tasks}) == 6


def test_a_prefix_is_the_same_in_every_process(endpoint, monkeypatch, tmp_path):
    endpoint.script = lambda _: DONE
    program = (
        "import thinkingbox_env as t; t.evaluate('openai:m', t.load_tasks()[::22], judge='none')"
    )
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
    assert len({request.body["prompt_cache_key"] for request in endpoint.requests}) == 6


def test_no_cache_write_is_asked_for_the_judge(endpoint, provider):
    endpoint.script = ["yes"]
    model_judge(f"{provider}:claude" if provider == "anthropic" else f"{provider}:m")(
        LONG_TEXT, "?"
    )
    body = endpoint.requests[0].body
    assert "cache_control" not in json.dumps(body) and "prompt_cache_key" not in body
    assert body.get("prompt_cache_options") == (
        None if provider == "anthropic" else {"mode": "explicit"}
    )


@pytest.mark.parametrize(("cached", "warns"), [(1000, True), (8000, False)])
def test_a_low_share_from_cache_brings_a_warning(endpoint, cached, warns):
    endpoint.script = lambda _: Reply(DONE, input_tokens=10_000, cached_tokens=cached)
    summary = tbe.evaluate("openai:m", late(), 3).summary()
    assert summary.cache_share == cached / 10_000
    assert ["Only 10.0% of the agent's input" in text for text in summary.warnings] == [
        True
    ] * warns


def test_the_benchmark_is_read_from_cache(benchmark_checkout, endpoint):
    tasks = tbe.load_tasks(benchmark_checkout)[::10][:50]
    endpoint.script = PromptCache(solving(tasks), latency=0.05)
    roles = {role: f"anthropic:{role}" for role in ("agent", "user", "judge")}
    summary = tbe.evaluate(tasks=tasks, repeat=2, search="keyword", **roles).summary()
    agent, user = summary.tokens_by_role["agent"], summary.tokens_by_role["user"]
    print(f"Read from cache: {agent.cached:,} of {agent.input:,}")
    assert (summary.passed, user.cache_written) == (100, 0)
    assert summary.cache_share >= 0.9


def test_an_estimate_needs_no_key_and_brackets_the_run(endpoint, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    flags = ["run", "--domain", "retail", "--agent", "anthropic:agent", "--judge", "none"]
    flags += ["--repeat", 2, "--price", "3/15/0.3/3.75"]
    with monkeypatch.context() as keyless:
        keyless.delenv("ANTHROPIC_API_KEY")
        keyless.delenv("ANTHROPIC_BASE_URL")
        estimate = tbenv(*flags, "--estimate")
    assert (estimate["episodes"], endpoint.requests, list(tmp_path.iterdir())) == (54, [], [])
    calls = {task.query: [SEARCH, *reference_calls(task)] for task in tbe.load_tasks()}
    endpoint.script = PromptCache(solver(calls.get))
    spent, low, high = tbenv(*flags), estimate["low"], estimate["high"]
    assert (
        low["tokens"]["agent"]["input"]
        < spent["tokens"]["input"]
        < high["tokens"]["agent"]["input"]
    )
    assert low["cost_with_caching"] < spent["cost"]["total"] < high["cost_with_caching"]
    assert low["cost_with_caching"] < low["cost_without_caching"] / 2


def test_an_estimate_covers_only_what_a_stored_run_lacks(endpoint, tmp_path):
    endpoint.script = lambda _: DONE
    flags = [
        "run",
        "--dataset",
        SHOP,
        "--task",
        "shop/late",
        "--agent",
        "openai:m",
        "--out",
        tmp_path,
    ]
    tbenv(*flags, "--repeat", 2)
    said = CliRunner().invoke(app, [*map(str, flags), "--repeat", "5", "--estimate"]).stdout
    assert "Estimate for 3 episodes of 1 task. No model was called." in said
    assert "Not priced: agent." in said and "All else is a guess." in said
