import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import thinkingbox_env as tbe
from tests.dataset.support import HOLD, call, make
from tests.search.support import LOOK_UP, POLICIES, behind_http_proxy, dead_url, look_up
from thinkingbox_adapters.health import probe_all
from thinkingbox_adapters.hosting import FORCE_STDIO_VARIABLE, stop_hosts
from thinkingbox_adapters.search import BENCHMARK_SEARCH, choice, encoder, open_search
from thinkingbox_adapters.search.embedded import EmbeddedSearch
from thinkingbox_adapters.search.model_files import find_model
from thinkingbox_adapters.search.vector_cache import VectorCache
from thinkingbox_env.backends.session import BackendOptions
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.errors import BackendError, UsageError
from thinkingbox_env.runs.manifest import pinned
from thinkingbox_env.runs.store import open_run

SMALL_MODEL = "Xenova/all-MiniLM-L6-v2"


def ask(search, query, **parameters):
    """Source -> hit, in the order of the reply."""
    fields = [{"name": "text"}, {"name": "embedding", "embed": {"from": ["text"]}}]
    documents = [{"source": source, "text": text} for source, text in POLICIES.items()]
    request = {
        "path": "/multi_search",
        "params": {"collection": "c", "group_by": "source", "query_by": "embedding,text"},
        "body": {"searches": [{"q": query, **parameters}]},
        "collections": {"c": {"schema": {"fields": fields}, "documents": documents}},
    }
    groups = search.answer(request)["results"][0].get("grouped_hits", [])
    return {group["group_key"][0]: group["hits"][0] for group in groups}


@pytest.mark.parametrize(
    ("query", "parameters", "sources"),
    [
        ("late parcel fee", {}, ["delivery", "refunds"]),
        ("late parcel fee", {"per_page": 1}, ["delivery"]),
        ('parcel "Restocking fee"', {}, ["refunds"]),
        ('"fee restocking"', {}, []),
        ("fee -voucher", {}, ["refunds"]),
        ('fee -"opened boxes"', {}, ["delivery"]),
        ('repaired - "unclosed (NEAR \0', {}, ["warranty"]),
        ("fee", {"filter_by": "source:=warranty || source:=refunds"}, ["refunds"]),
        ("*", {}, []),
        ("", {"query_by": "text"}, ["warranty", "delivery", "refunds"]),
    ],
)
def test_query_syntax(query, parameters, sources):
    assert list(ask(open_search("keyword"), query, **parameters)) == sources


def test_a_filter_that_needs_typesense_is_not_ignored():
    with pytest.raises(BackendError, match="only filters"):
        ask(open_search("keyword"), "fee", filter_by="year:>2020")


@pytest.mark.parametrize("stdio", ["0", "1"])
def test_search_works_behind_an_http_proxy_and_its_failure_is_ours(library, monkeypatch, stdio):
    monkeypatch.setenv(FORCE_STDIO_VARIABLE, stdio)
    stop_hosts()
    with behind_http_proxy():
        assert look_up(library, "broken appliance", search="keyword") == ["warranty"]
        monkeypatch.setattr(EmbeddedSearch, "answer", lambda *_: 1 / 0)
        verdict = look_up(library, "broken appliance", search="keyword")
    assert verdict["outcome"] == "error"
    assert "Policy search failed: ZeroDivisionError" in verdict["error"]


def test_offline_the_default_warns_once_and_the_manifest_says_keyword(library, tmp_path):
    (tmp_path / "reader.py").write_text(
        "def act(observation):\n"
        "    if observation['messages'][-1]['role'] == 'tool':\n"
        "        assert 'warranty' in observation['messages'][-1]['content']\n"
        "        return {'type': 'submit_message', 'content': 'Free. <DONE>'}\n"
        f"    return {call('search_policy', query='broken')}\n"
    )
    command = [sys.executable, "-m", "thinkingbox_adapters.cli", "run", "--json", "--out", "run"]
    command += ["--dataset", library, "--task", LOOK_UP, "--agent", "reader:act"]
    command += ["--repeat", "4", "--concurrency", "4"]
    with dead_url() as hub:
        env = {**os.environ, "HF_ENDPOINT": hub, "HF_HUB_CACHE": str(tmp_path), "no_proxy": "*"}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert json.loads(done.stdout)["pass_at_1"] == 1
    assert done.stderr.count("Warning") == done.stderr.count("falling back on keywords") == 1
    assert open_run(tmp_path / "run").manifest.settings["search"] == "keyword"


def test_where_the_extra_has_no_onnxruntime_search_says_so(library, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(encoder, "_FIRST_WITHOUT_ONNX", sys.version_info[:2])
    monkeypatch.delattr(encoder, "find_model")  # Nothing may be downloaded.
    task = tbe.load_task(LOOK_UP, library)
    with pytest.warns(UserWarning, match="on keywords.* leaves out on Python 3.*of a Typesense"):
        manifest = tbe.evaluate("idle", task).manifest
    assert manifest.settings["search"] == "keyword"
    with pytest.raises(UsageError, match="needs onnxruntime"):
        tbe.evaluate("idle", task, search=SMALL_MODEL)


def test_a_resumed_run_cannot_change_its_search(library, tmp_path):
    task = tbe.load_task(LOOK_UP, library)
    tbe.evaluate("idle", task, out=tmp_path, search="keyword")
    open_search("keyword").name = BENCHMARK_SEARCH  # As if the model had become available.
    with pytest.raises(UsageError, match="search was 'keyword' and is now 'embedded:intfloat"):
        tbe.evaluate("idle", task, 2, out=tmp_path, search="keyword")


@pytest.mark.parametrize(
    ("name", "option"), [("keyword", "keyword"), (BENCHMARK_SEARCH, "intfloat/e5-small")]
)
def test_workers_are_given_the_search_that_the_default_came_to(library, name, option):
    search = choice._opened["embedded"] = EmbeddedSearch(None)
    search.name = name
    choice._opened["intfloat/e5-small"] = search
    manifest = tbe.evaluate("idle", tbe.load_task(LOOK_UP, library)).manifest
    assert pinned(EpisodeSettings(), manifest).search == option


def test_tasks_without_documents_open_no_search(library):
    run = tbe.evaluate("reference", tbe.load_task(HOLD, library))
    assert (run.manifest.settings["search"], choice._opened) == (None, {})


def test_a_search_that_was_named_must_load(library, tmp_path):
    task = tbe.load_task(LOOK_UP, library)
    with pytest.raises(UsageError, match="must be embedded, keyword"):
        tbe.evaluate("idle", task, search="keywords")
    pytest.importorskip("onnxruntime")
    with pytest.raises(UsageError, match=r"has no model\.onnx"):
        tbe.evaluate("idle", task, search=tmp_path)
    (tmp_path / "model.onnx").write_text("damaged")
    (tmp_path / "tokenizer.json").write_text("damaged")
    probes = probe_all(library, BackendOptions(search=str(tmp_path)), {})
    (failed,) = [probe for probe in probes if not probe.ok]
    assert (failed.name, "could not be loaded" in failed.detail) == ("search", True)


def test_vectors_are_made_once_and_survive_a_damaged_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TBENV_CACHE_DIR", str(tmp_path))
    made = []

    def embed(text):
        made.append(text)
        return np.array([len(text), 1], dtype=np.float32)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(VectorCache("model", embed).get, ["abc"] * 32))
    assert (VectorCache("model", embed).get("abc").tolist(), made) == ([3, 1], ["abc"])
    (stored,) = (tmp_path / "vectors" / "model").iterdir()
    stored.write_bytes(stored.read_bytes()[:-4])
    assert VectorCache("model", embed).get("abc").tolist() == [3, 1]
    VectorCache("another model", embed).get("abc")
    monkeypatch.setenv("TBENV_CACHE_DIR", str(stored))  # A file, so nothing can be written.
    assert (VectorCache("model", embed).get("abc").tolist(), len(made)) == ([3, 1], 4)


def test_a_real_model_ranks_by_meaning_and_is_checked_on_load(library, tmp_path, monkeypatch):
    pytest.importorskip("onnxruntime")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    try:
        graph, _ = find_model(SMALL_MODEL)
    except Exception as error:
        pytest.skip(f"{SMALL_MODEL} cannot be downloaded: {error}")
    search = open_search(SMALL_MODEL)
    assert search.name.startswith(f"embedded:{SMALL_MODEL}@")
    assert look_up(library, "my dishwasher stopped working", search=SMALL_MODEL)[0] == "warranty"
    hits = ask(search, "shipping delay")
    assert min(hits, key=lambda source: hits[source]["vector_distance"]) == "delivery"
    assert [hit["text_match"] for hit in hits.values()] == [0, 0, 0]
    assert set(ask(search, "shipping delay -voucher")) == {"refunds", "warranty"}

    # After [CLS], 511 words are read: none gives way to [SEP].
    model = search._encoder
    texts = ["a " * count + word for count in (510, 511) for word in ("cat", "tax")]
    first, second, third, fourth = model.distances("cat", texts)
    assert (first != second, third == fourth) == (True, True)

    monkeypatch.setattr(encoder, "BENCHMARK_MODEL", SMALL_MODEL)
    with pytest.raises(UsageError, match="does not give the distances"):
        encoder.load_encoder(SMALL_MODEL)
    own = model.distances("query: butter", ["passage: butter", "passage: butterball"])
    known = dict(zip(["butter", "butterball"], own, strict=True))
    monkeypatch.setattr(encoder, "_KNOWN_DISTANCES", known)
    assert open_search(graph.parents[1]).name == BENCHMARK_SEARCH


def test_each_benchmark_domain_finds_its_policies(benchmark_checkout):
    for task in {task.domain: task for task in tbe.load_tasks(benchmark_checkout)}.values():
        with make(task, None, search="keyword") as env:
            tools = [tool["function"]["name"] for tool in env.reset()[0]["tools"]]
            name = next(name for name in tools if name.endswith("search_policy"))
            observation, *_ = env.step(call(name, query="who may approve a request"))
        snippets = json.loads(observation["messages"][-1]["content"])["snippets"]
        assert len(snippets) == 3
        assert snippets[0]["score"] != 100  # The score of a filler.
