"""Reads the two forms of a Typesense search request."""

from urllib.parse import unquote

from thinkingbox_env.jsondata import JsonObject


def is_multi_search(request: JsonObject) -> bool:
    return bool(request["path"].strip("/") == "multi_search")


def searches_in(request: JsonObject) -> list[JsonObject]:
    """Each search with all of its parameters, `collection` among them."""
    if is_multi_search(request):
        return [request["params"] | search for search in request["body"]["searches"]]
    collection = unquote(request["path"].strip("/").split("/")[1])
    return [request["params"] | {"collection": collection}]
