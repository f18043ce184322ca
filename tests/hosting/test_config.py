import pytest

from thinkingbox_adapters.hosting import load_servers, open_servers
from thinkingbox_adapters.hosting.schemas import normalise_schema
from thinkingbox_env.backends.session import BackendOptions
from thinkingbox_env.errors import UsageError


def load(folder, text):
    (folder / "servers.yaml").write_text(text)
    return load_servers(folder / "servers.yaml", folder)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("servers: [", "servers.yaml"),
        ("- a", "must hold `servers:`"),
        ("servers: {a: 1}", "mapping of settings"),
        ("servers: {a: {type: ftp}}", "not 'ftp'"),
        ("servers: {a: {command: []}}", "server 'a': command"),
        ("servers: {a: {command: python}}", "server 'a': command"),
        ("servers: {a: {type: mcp-remote, endpoint: nowhere}}", "server 'a': endpoint"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{command: ['{env[TBENV_NOT_SET]}']}", "TBENV_NOT_SET"),
        ("{command: ['{python}', a.py], cwd: gone}", "is not a folder"),
    ],
)
def test_an_unusable_server_is_refused_only_when_it_is_opened(tmp_path, entry, cause):
    servers = load(tmp_path, f"servers: {{a: {entry}}}")
    with pytest.raises(UsageError, match=cause):
        open_servers(servers, {"a": {}}, now=None, options=BackendOptions())


def test_references_are_inlined_and_only_the_outer_titles_dropped():
    item = {"title": "Item", "properties": {"title": {"title": "Title"}}}
    schema = {
        "title": "Arguments",
        "$defs": {"a/b": item},
        "properties": {
            "one": {"$ref": "#/$defs/a~1b", "description": "dropped"},
            "many": {"title": "Many", "items": {"$ref": "#/$defs/a~1b"}},
        },
    }
    assert normalise_schema(schema) == {
        "properties": {"one": {"properties": item["properties"]}, "many": {"items": item}}
    }
    with pytest.raises(ValueError, match="refers to itself"):
        normalise_schema({"$defs": {"a": {"items": {"$ref": "#/$defs/a"}}}})
    with pytest.raises(ValueError, match="does not define"):
        normalise_schema({"items": {"$ref": "#/$defs/a"}})


def test_arguments_and_variables_stay_as_they_were_written(tmp_path):
    listing = tmp_path / "servers.yaml"
    listing.write_text("servers: {a: {command: [x, 1.10, 007], env: {AT: 12:30, FAST: no}}}")
    server = load_servers(listing, tmp_path)["a"]
    assert server.command == ("x", "1.10", "007")
    assert dict(server.env) == {"AT": "12:30", "FAST": "no"}
