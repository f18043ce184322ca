"""What an OpenAPI document gives, and what is said of a faulty one."""

import json
import logging

import pytest

from thinkingbox_adapters.systems.openapi_document import read_operations
from thinkingbox_env.errors import TaskError

ANSWERS = {"responses": {"200": {"description": "Done."}}}
BODY = {"content": {"application/json": {"schema": {"properties": {"n": {"type": "int"}}}}}}


def read(**parts):
    whole = {"openapi": "3.0.3", "info": {"title": "Shop", "version": "1"}, "paths": {}}
    return read_operations(json.dumps(whole | parts), "api.json")


def posting(**parts):
    return {"paths": {"/orders": {"post": ANSWERS | parts}}}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"info": {"title": "Shop"}}, "info.version: Field required"),
        ({"openapi": 3.0}, "its `openapi` version needs three parts, as in 3.0.3"),
        (
            posting(parameters=[{"name": "n", "in": "body"}]),
            "paths./orders.post.parameters.0.in: "
            "Input should be 'query', 'header', 'path' or 'cookie'",
        ),
        (
            posting(requestBody=BODY),
            "paths./orders.post.requestBody.content.application/json.schema.properties.n.type: "
            "Input should be 'string', 'number', 'integer', 'boolean', 'array' or 'object'",
        ),
    ],
)
def test_a_fault_is_told_once_by_its_place_in_the_document(parts, cause, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("fastmcp"), "propagate", True)
    with pytest.raises(TaskError) as raised:
        read(**parts)
    assert str(raised.value) == f"api.json is no OpenAPI 3 document: {cause}"
    assert caplog.records == []


def test_operations_of_one_name_are_all_kept():
    named = ANSWERS | {"operationId": "order"}
    paths = {
        "/order": {"get": named, "delete": named},
        "/by/id": {"get": ANSWERS},
        "/by/{id}": {"get": ANSWERS},
    }
    assert {name: (r.method, r.path) for name, r in read(paths=paths).routes.items()} == {
        "order": ("GET", "/order"),
        "delete_order": ("DELETE", "/order"),
        "get_by_id": ("GET", "/by/id"),
        "get_by_id_": ("GET", "/by/{id}"),
    }


@pytest.mark.parametrize(
    ("url", "prefix"),
    [
        ("https://shop.example/api/", "/api"),
        ("https://shop.example", ""),
        ("https://shop.example/{version}", "/v2"),
        ("{root}/v1", "/api/v1"),
        ("v1", "/v1"),
        (".", ""),
    ],
)
def test_only_the_path_of_a_server_is_used(url, prefix):
    variables = {"version": {"default": "v2"}, "root": {"default": "https://shop.example/api"}}
    assert read(servers=[{"url": url, "variables": variables}]).prefix == prefix
