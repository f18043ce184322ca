"""Files as people really save them."""

import json
import shutil

import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, start, task_from, verdict_of, write_task
from thinkingbox_env.files.text import read_text
from thinkingbox_env.files.yaml_typed import load_typed
from thinkingbox_env.limits import MAX_FILE_BYTES

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be without a mark": lambda text: text.encode("utf-16-be"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_data_file_may_be_saved_in_any_common_form(tmp_path, form):
    folder = shutil.copytree(SHOP, tmp_path / "Zoë's files" / "shop")
    test_list = tmp_path / "list.yaml"
    test_list.write_text("\n- shop/late\n\n")
    for path in (*folder.rglob("*.yaml"), *folder.rglob("*.md"), test_list):
        path.write_bytes(SAVED_AS[form](path.read_text()))
    (folder / "tasks/late.yaml").rename(folder / "tasks/late.YML")
    (task,) = tbe.load_tasks(folder, test_list=test_list)
    original = tbe.load_task("shop/late", SHOP)
    assert task.fingerprint == original.fingerprint
    assert verdict_of(task, task.reference) == verdict_of(original, original.reference)


@pytest.mark.parametrize("text", ["no", "007", "1.10", "12:30", "2026-01-02", "1e3", "Zoë 李"])
def test_a_value_is_read_by_the_type_of_its_column_or_parameter(tmp_path, text):
    task = task_from(
        tmp_path,
        f"""
        query: {text}
        patch:
          customers:
            - id: C-100
              name: {text}
              vip: no
              since: 2026-01-02
              balance: 1.10
              extra: [007, 7, true, "true", no]
        reference:
          - subscribe:
              email: {text}
        """,
    )
    assert (task.query, task.reference[0]["arguments"]) == (text, {"email": text})
    answer = start(task).step(call("get_customer", customer_id="C-100"))[0]["messages"][-1]
    assert json.loads(answer["content"]) == {
        "id": "C-100",
        "name": text,
        "email": None,
        "vip": False,
        "since": "2026-01-02",
        "balance": 1.1,
        "extra": ["007", 7, True, "true", "no"],
    }


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("query: a\nquery: b", "line 2: the key 'query' appears twice"),
        ("query: a\n\tpatch: b", "line 2: this line is indented with a tab"),
        ("query: a\n---\nquery: b", "line 2: a second document"),
        ("query: " + "[" * 70 + "]" * 70, "nest deeper than the limit"),
        ("query: " + "[" * 100_000, "nest"),
        (BOMB, "expands beyond the limit"),
        ("query: &loop [*loop]", "names no earlier"),
        ("query: !!python/object/apply:os.getcwd []", "is not supported"),
        ("", "expected a mapping"),
        ("format: 3\nquery: a\nrubrics: [b]", "upgrade thinkingbox-env"),
    ],
    ids=lambda value: value[:20],
)
def test_unsafe_or_ambiguous_yaml_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        task_from(tmp_path, text)


def test_merge_keys_work_as_in_any_yaml():
    text = "a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc: {<<: [*a, *b], y: 3}"
    assert load_typed(text, "text")["c"] == {"x": 1, "y": 3, "z": 2}


def test_a_legacy_encoding_or_an_oversized_file_is_refused(tmp_path):
    path = tmp_path / "file.yaml"
    path.write_bytes("a: 1\nb: café".encode("cp1252"))
    with pytest.raises(tbe.UsageError, match=r"line 2: .* Save the file as UTF-8"):
        read_text(path)
    path.write_bytes(b" " * (MAX_FILE_BYTES + 1))
    with pytest.raises(tbe.UsageError, match="larger than the limit"):
        read_text(path)


def test_listing_tasks_runs_no_code_of_the_domain(tmp_path):
    folder = write_task(tmp_path, "query: Hi\nrubrics: [Polite]")
    (folder / "domain.py").write_text("raise RuntimeError('ran')")
    assert [task.query[:2] for task in tbe.load_tasks(folder)] == ["Hi", "I'"]
    with pytest.raises(tbe.TaskError, match=r"domain\.py, line 1: RuntimeError: ran"):
        start(tbe.load_task("shop/case", folder))


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ({"task": "late"}, "Did you mean 'shop/late'"),
        ({"task": "shop/lute"}, "Did you mean 'shop/late'"),
        ({"domain": "bank"}, "one of the domains: shop"),
        ({"test_list": "absent.yaml"}, "Cannot read absent.yaml"),
    ],
)
def test_a_selection_that_finds_nothing_says_what_would(selection, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        tbe.load_tasks(SHOP, **selection)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("query: Café order #1042 is late", r"line 1.*' #1042' would start a comment"),
        ("about: x\nquery: #O-1042", r"line 2.*' #O-1042' would start a comment"),
        ("```yaml\nquery: Hi", "Markdown code block"),
        ("query:\xa0Hi", "no-break space"),
    ],
)
def test_pasted_text_that_yaml_would_misread_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(tbe.UsageError, match=cause):
        task_from(tmp_path, f"{text}\nforbid: [{{table: tags}}]")


def test_a_quoted_hash_and_a_real_comment_are_read_as_meant(tmp_path):
    task = task_from(tmp_path, "query: 'Order #1042' #1\nabout: x # 2\nforbid: [{table: tags}]")
    assert (task.query, task.file.about) == ("Order #1042", "x")


@pytest.mark.parametrize("written", ["20260304", "04/03/2026"])
def test_a_date_in_another_form_is_refused_and_never_read_as_a_unix_time(tmp_path, written):
    text = f"query: Hi\nforbid: [{{table: tickets, where: {{opened_at: {written}}}}}]"
    with pytest.raises(tbe.TaskError, match="write a date as 2026-03-04"):
        start(task_from(tmp_path, text))
