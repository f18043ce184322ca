"""Against a local HTTP server with the few routes of Typesense that are used."""

from types import SimpleNamespace

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse

import thinkingbox_env as tbe
from tests.search.support import LOOK_UP, POLICIES, behind_http_proxy, dead_url, look_up
from thinkingbox_adapters.search import open_search
from thinkingbox_adapters.web import BackgroundServer
from thinkingbox_env.errors import BackendError


@pytest.fixture
def typesense(monkeypatch):
    state = SimpleNamespace(collections={}, status=200)

    async def answer(request):
        if request.headers.get("x-typesense-api-key") != "sesame":
            return JSONResponse({"message": "Forbidden"}, 401)
        match request.method, request.url.path.strip("/").split("/"):
            case "POST", ["collections"]:
                state.collections[(await request.json())["name"]] = []
            case "POST", ["collections", name, "documents"]:
                state.collections[name].append(await request.json())
            case "DELETE", ["collections", name]:
                state.collections.pop(name, None)
            case "POST", ["multi_search"]:
                (search,) = (await request.json())["searches"]
                return JSONResponse({"results": [find(search)]}, state.status)
        return JSONResponse({})

    def find(search):
        if search["collection"] not in state.collections:
            return {"code": 404, "error": "Not found."}
        if search["q"] == "*":
            return {"code": 400, "error": "Bad query."}
        found = [d for d in state.collections[search["collection"]] if search["q"] in d["text"]]
        return {"grouped_hits": [{"hits": [{"document": document}]} for document in found]}

    async def app(scope, receive, send):
        if scope["type"] == "http":
            await (await answer(Request(scope, receive)))(scope, receive, send)

    monkeypatch.setenv("TYPESENSE_API_KEY", "sesame")
    with BackgroundServer(app) as server:
        state.url = server.url
        yield state
        open_search(server.url).close()
    assert state.collections == {}


def test_episodes_share_one_collection(library, typesense):
    with behind_http_proxy():
        assert look_up(library, "voucher", search=typesense.url) == ["delivery"]
        assert look_up(library, "*", search=typesense.url) == []
    (documents,) = typesense.collections.values()
    assert {document["source"]: document["text"] for document in documents} == POLICIES


def test_its_failure_is_an_error_outcome(library, typesense):
    typesense.status = 503
    assert look_up(library, "voucher", search=typesense.url)["outcome"] == "error"
    typesense.status = 200
    typesense.collections.clear()
    assert "Not found" in look_up(library, "voucher", search=typesense.url)["error"]
    assert look_up(library, "voucher", search=typesense.url) == ["delivery"]


def test_a_wrong_key_or_address_stops_a_run_before_it_starts(library, typesense):
    task = tbe.load_task(LOOK_UP, library)
    with dead_url() as url, pytest.raises(BackendError, match="gave no answer"):
        tbe.evaluate("idle", task, search=url)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TYPESENSE_API_KEY", "wrong")
        with pytest.raises(BackendError, match="Set TYPESENSE_API_KEY"):
            tbe.evaluate("idle", task, search=typesense.url)
    assert (
        tbe.evaluate("idle", task, search=typesense.url).manifest.settings["search"] == "typesense"
    )
