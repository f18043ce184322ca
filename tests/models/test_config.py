import json
import os
import sys

import pytest
import yaml

import thinkingbox_env as tbe
from tests.core.support import SHOP
from tests.dataset.support import HOLD, MINI
from tests.models.mock_endpoint import MockEndpoint
from tests.models.support import DONE, KEY, late, play, reference_calls, solver, tbenv
from thinkingbox_adapters.models import load_config, model_agent, model_judge

RUN = ("run", "--dataset", SHOP)


@pytest.fixture
def write(tmp_path):
    def write(**data):
        path = tmp_path / "models.yaml"
        path.write_text(yaml.safe_dump(data))
        return path

    return write


def upstream_model(endpoint, kind="aoai", **fields):
    route = {"aoai": "chat/completions", "aoai_responses": "responses", "anthropic": "messages"}
    url = f"{endpoint.url}/v1/{route[kind]}"
    credential = {"type": "api-key", "api_key": KEY}
    return {"type": kind, "deployment": "m", "endpoint_url": url, "credential": credential} | fields


def test_each_role_has_its_own_endpoint_key_and_settings(endpoint, write, tmp_path, monkeypatch):
    monkeypatch.setenv("USER_KEY", "the-users-key")
    (tmp_path / "user.txt").write_text("Be brief.")
    endpoint.script = script = solver(lambda _: reference_calls(late()))
    with MockEndpoint(script, key="the-users-key") as other:
        user = {"base_url": other.url, "api_key_env": "USER_KEY", "prompt": "user.txt"}
        agent = {"model": "openai:unused", "parameters": {"top_p": 0.9}}
        file = write(agent=agent, user={"model": "anthropic:user", **user})
        flags = ["--agent", "openai:agent", "--set", "agent.parameters.extra.depth=2"]
        summary = tbenv(*RUN, "--config", file, *flags, "--out", tmp_path / "run")
    assert (summary["episodes"], summary["passed"]) == (1, 1)
    assert endpoint.requests[0].body.items() >= {"top_p": 0.9, "extra": {"depth": 2}}.items()
    assert other.requests[0].body["system"][0]["text"] == "Be brief."


def test_a_resume_allows_another_port_or_key_but_no_other_setting(endpoint, tmp_path):
    endpoint.script = lambda _: DONE
    prompt, out = tmp_path / "judge.txt", tmp_path / "run"
    prompt.write_text("Say yes or no.")
    play("openai:m", judge=model_judge("openai:j", prompt=prompt), out=out)

    def resume(**settings):
        judge = model_judge("openai:j", prompt=prompt)
        return tbe.evaluate(model_agent("openai:m", **settings), late(), 2, judge=judge, out=out)

    with MockEndpoint(lambda _: DONE) as moved:
        assert resume(base_url=moved.base_url(), api_key="new", timeout=99).summary().graded == 2
    with pytest.raises(tbe.UsageError, match=r"agent.temperature was 1.0 and is now 0.5"):
        resume(temperature=0.5)
    with pytest.raises(tbe.UsageError, match=r"agent\.endpoint"):
        resume(base_url=f"{endpoint.url}/other/v1")
    prompt.write_text("Say yes.")
    with pytest.raises(tbe.UsageError, match=r"judge\.prompt"):
        resume()


def test_a_model_run_that_lacks_a_user_makes_no_request(endpoint):
    with pytest.raises(tbe.UsageError, match="--user openai:MODEL"):
        play("openai:m", tbe.load_task(HOLD, MINI))
    assert not endpoint.requests


def test_upstreams_format_gives_upstreams_requests(endpoint, write):
    reasoning = {"is_reasoning": True, "reasoning_effort": "low", "max_completion_tokens": 900}
    thinking = {"type": "enabled", "budget_tokens": 1024}
    file = write(
        mcp_proxy={"endpoint_url": endpoint.url, "timeout": 45.0},
        orchestrator={"agent_model": upstream_model(endpoint, "aoai_responses", **reasoning)},
        user_model=upstream_model(endpoint, "anthropic", thinking=thinking, headers={"X-A": "b"}),
        judge_model=upstream_model(endpoint, seed=7, disabled_params=["temperature"]),
        judge_type="legacy",
    )
    config = load_config(file)
    assert (config.proxy, config.proxy_timeout) == (endpoint.url, 45)
    endpoint.script = ["Who?", "Dana", DONE, "yes"]
    assert play(config.agent, user=config.user).verdict.finish_reason == "done"
    assert config.judge("a", "b")
    agent, user, _, judge = endpoint.requests
    assert agent.body["reasoning"] == {"effort": "low", "summary": "detailed"}
    assert (agent.body["max_output_tokens"], agent.items[0]["role"]) == (900, "developer")
    assert (user.body["thinking"], user.headers["x-a"]) == (thinking, "b")
    assert judge.body["seed"] == 7
    assert "temperature" not in judge.body | user.body


def test_a_value_is_read_by_the_type_of_its_setting(endpoint, tmp_path):
    file = tmp_path / "models.yaml"
    file.write_text(
        "judge:\n  model: openai:d\n  api_version: 2024-10-21\n  max_tokens: 0100\n"
        f"  base_url: {endpoint.url}/openai\n  api_key: {KEY}\n  headers: {{X-Id: 007}}\n"
        "  parameters: {top_p: 1e-1, min_p: .5, echo: False, stop: ['no', 12:30], bias: {7: -1}}\n"
    )
    endpoint.script = ["yes"]
    assert load_config(file).judge("a", "b")
    (request,) = endpoint.requests
    assert request.path.endswith("?api-version=2024-10-21")
    assert (request.headers["x-id"], request.body["max_completion_tokens"]) == ("007", 100)
    sent = {"top_p": 0.1, "min_p": 0.5, "echo": False, "stop": ["no", "12:30"], "bias": {"7": -1}}
    assert request.body.items() >= sent.items()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("agent: {model: 'openai:m', temperature: no}", "temperature"),
        ("agent: {model: 'openai:m', timeout: 12:30}", "timeout"),
        ("agent: {model: 'openai:m', parameters: {think: off}}", "true or false for off"),
        ("judge_model: {deployment: 4.10}", "deployment must be text"),
    ],
)
def test_a_value_that_yaml_would_change_is_refused(tmp_path, text, named):
    (tmp_path / "models.yaml").write_text(text)
    with pytest.raises(tbe.UsageError, match=named):
        load_config(tmp_path / "models.yaml")


def test_an_azure_account_becomes_its_url(write):
    model = {"type": "aoai", "account_name": "acme", "deployment": "d", "credential": "az-cli"}
    judge = load_config(write(judge_model=model)).judge
    assert judge.model_settings()["endpoint"] == "acme.openai.azure.com/openai"


@pytest.mark.parametrize(
    ("provider", "route"),
    [("openai", "deployments/d/chat/completions"), ("openai-responses", "responses")],
)
def test_azure_takes_a_version_and_a_key(endpoint, provider, route):
    url = f"{endpoint.url}/openai"
    model_judge(f"{provider}:d", base_url=url, api_version="2024-10-21", api_key=KEY).probe()
    (request,) = endpoint.requests
    assert request.path == f"/openai/{route}?api-version=2024-10-21"
    assert request.headers["api-key"] == KEY


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for az is a shell script")
def test_a_token_comes_from_the_azure_command_line(endpoint, write, tmp_path, monkeypatch):
    token = json.dumps({"accessToken": KEY, "expires_on": 4_000_000_000})
    (tmp_path / "az").write_text(f"#!/bin/sh\necho '{token}'\n")
    (tmp_path / "az").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("OPENAI_API_KEY")
    model = upstream_model(endpoint, credential={"type": "az-cli"})
    load_config(write(judge_model=model)).judge.probe()
    assert endpoint.requests[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("top", "model", "named"),
    [
        ({"user_can_end_conversation": "often"}, {}, "user_can_end_conversation"),
        ({"judge_type": "strict"}, {}, "judge_type"),
        ({"mcp_proxy": {"always_json_output": True}}, {}, "mcp_proxy.always_json_output"),
        ({"mcp_proxy": {"timeout": "long"}}, {}, "mcp_proxy.timeout"),
        ({"extra": 1}, {}, "extra is not supported"),
        ({}, {"type": "custom"}, "judge_model.type"),
        ({}, {"top_k": 3}, "judge_model.top_k"),
        ({}, {"disabled_params": ["messages"]}, "judge_model.disabled_params"),
        ({}, {"retryable_server_errors": [404]}, "judge_model.retryable_server_errors"),
        ({}, {"endpoint_url": "http://localhost/v1"}, "must end in /chat/completions"),
        ({}, {"kind": "aoai_responses", "use_stateful_protocol": True}, "use_stateful_protocol"),
    ],
)
def test_an_upstream_field_that_cannot_be_honoured_is_named(endpoint, write, top, model, named):
    with pytest.raises(tbe.UsageError, match=named):
        load_config(write(judge_model=upstream_model(endpoint, **model), **top))


@pytest.mark.parametrize(
    ("data", "flags", "named"),
    [
        ({}, [], "expected a mapping"),
        ({"agnet": "openai:m"}, [], "Did you mean 'agent'"),
        ({"agent": "gpt"}, [], "openai:MODEL"),
        ({"agent": {"model": "openai:m", "temprature": 1}}, [], "Did you mean 'temperature'"),
        ({"agent": {"model": "openai:m", "api_key": [KEY]}}, [], "api_key"),
        ({"agent": {"model": "openai:m", "api_key_env": KEY}}, [], "a variable, which is not set"),
        ({"agent": {"model": "openai:m", "api_key": f"{KEY}\u200b"}}, [], "HTTP cannot send"),
        ({"agent": {"model": "openai:m", "base_url": "localhost:8000"}}, [], "must be a URL"),
        ({"agent": {"model": "openai:m", "parameters": {"stream": True}}}, [], "stream"),
        ({"agent": "openai:<YOUR_DEPLOYMENT>"}, [], "placeholder <YOUR_DEPLOYMENT>"),
        ({"agent": {"max_tokens": 9}}, [], "add --agent"),
        ({"judge": {"model": "openai:m", "prompt": "gone.txt"}}, [], "gone.txt"),
        ({"user": {"model": "openai:m", "api_key": KEY}}, ["--user", "anthropic:m"], "for openai"),
        ({"agent": "openai:m"}, ["--set", "temperature=1"], "ROLE.SETTING=VALUE"),
        ({"agent": "openai:m"}, ["--set", "agent.max_tokens=0"], "max_tokens"),
        ({"agent": "openai:m"}, ["--agent", "idle", "--set", "agent.timeout=1"], "not a role"),
    ],
)
def test_a_mistake_is_named_without_the_key(write, tmp_path, data, flags, named):
    with pytest.raises(tbe.UsageError, match=named) as caught:
        tbenv(*RUN, "--config", write(**data), *flags, "--out", tmp_path / "run")
    assert KEY not in str(caught.value)


def test_a_missing_key_is_found_when_the_role_is_made(provider, monkeypatch):
    sdk = provider.partition("-")[0].upper()
    monkeypatch.delenv(f"{sdk}_BASE_URL")
    monkeypatch.delenv(f"{sdk}_API_KEY")
    with pytest.raises(tbe.UsageError, match=f"needs a key: set {sdk}_API_KEY"):
        model_agent(f"{provider}:m")


def test_a_missing_certificate_is_a_fatal_error(tmp_path):
    with pytest.raises(tbe.ModelError, match="certificates") as caught:
        model_agent("openai:m", ca_file=tmp_path / "gone.pem").probe()
    assert caught.value.fatal


def test_upstreams_judge_type_and_ending_user_reach_a_run(endpoint, write, tmp_path):
    file = write(
        orchestrator={"agent_model": upstream_model(endpoint)},
        user_model=upstream_model(endpoint),
        judge_model=upstream_model(endpoint),
        judge_type="motivation",
        user_can_end_conversation=True,
    )
    endpoint.script = ["Anything else?", '"No, thanks. <DONE>"']
    tbenv("run", "--dataset", MINI, "--task", HOLD, "--config", file, "--out", tmp_path / "run")
    run = tbe.open_run(tmp_path / "run")
    episode = run.episode(HOLD)
    assert episode.verdict.finish_reason == "user_done"
    assert episode.messages[-1].content == "No, thanks. <DONE>"
    assert "<DONE>" in endpoint.requests[1].items[0]["content"]
    assert {
        "The judge gives a reason before its answer.",
        "The user may end the conversation.",
    } < set(run.manifest.departures)
    with run.replay(HOLD) as env:
        assert env.episode.verdict.finish_reason == "user_done"
