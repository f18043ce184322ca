import csv
import io
import json

import pytest

import thinkingbox_env as tbe
from tests.results.support import LATE, run_of
from thinkingbox_adapters.report import open_results, replacing, write_csv, write_jsonl


def line(uid="f.py:test_a", result=True, text="Grüße \u2028 <DONE>", **fields):
    record = {
        "uid": uid,
        "messages": [{"T": "Text", "role": "assistant", "content": text}],
        "test_result": {"result": result, "reward": 0, "line_content": "assert a == b"},
        "usage": [{"input_tokens": 7, "output_tokens": 2}] * 2,
        "metadata": {"scenario": "desk", "repetition": 0},
    }
    return json.dumps(record | fields, ensure_ascii=False)


def opened(tmp_path, content):
    path = tmp_path / "results.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_results(path)


def exported(run, write=write_jsonl):
    write(run, text := io.StringIO())
    return text.getvalue()


def test_outcomes_are_read_as_tb_agg_reads_them(tmp_path):
    lines = [
        line(),
        line(result=False),
        line(is_system_error=True, metadata={"error": {"type": "X", "message": "timed out"}}),
        line(test_result={"result": True, "reward": 1, "is_system_error": True, "tb": "a\nKey"}),
        line(test_result=None),
    ]
    run = opened(tmp_path, "\n".join(lines))
    summary = run.summary()
    assert (summary.pass_at_1, summary.errors, summary.tokens.input) == (0.2, 3, 70)
    assert {"timed out", "The check broke: Key"} < summary.error_messages.keys()
    assert list(summary.domains) == ["desk"]
    assert "assert a == b" in run.episode("f.py:test_a", 1).verdict.findings[0].message


def test_dumped_effects_give_findings(tmp_path):
    states = {
        f"{name}_db_state": {"tickets": [{"id": "1", "status": status}]}
        for name, status in {"initial": "open", "result": "solved", "golden": "hold"}.items()
    }
    diff = [{"path": "tickets[0].status", "type": "value_mismatch"}]
    effects = {"desk": {"result_db_hash": "a", "golden_db_hash": "b", "diff": diff, **states}}
    run = opened(tmp_path, line(result=False, test_context={"effects": effects}))
    assert [(g.kind, g.place) for g in run.summary().findings] == [
        ("wrong_value", "tickets.status")
    ]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings_blank_lines_and_a_cut_off_end(tmp_path, encoding):
    whole = f"\r\n{line()}\r\n  \r\n{line(result=False)}\r\n".encode(encoding)
    run = opened(tmp_path, whole)
    assert (run.summary().pass_at_1, run.manifest.stopped) == (0.5, None)
    assert run.episode("f.py:test_a", 1).messages[0].content == "Grüße \u2028 <DONE>"
    cut = opened(tmp_path, whole[:-41])
    assert len(list(cut.episodes())) == 1
    assert cut.manifest.stopped.startswith("Line 4, the last")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (line()[:40].encode(), "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"uid": "x"}', "messages: Field required"),
        (line(text="Grüße").encode("latin-1"), "neither UTF-8"),
        (b"[" * 100_000, "nests too deeply"),
        (line(messages=[{"T": "Text"}]).encode(), "Message 1"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named(tmp_path, bad, cause):
    with pytest.raises(tbe.UsageError, match=f"line 3: .*{cause}"):
        list(opened(tmp_path, b"\n".join([line().encode(), b"", bad, line().encode()])).episodes())


def test_a_last_line_is_cut_off_only_if_it_ends_early(tmp_path):
    last = line(text="{braces}")
    for end in range(1, len(last)):
        assert "Line 2" in opened(tmp_path, f"{line()}\n{last[:end]}").manifest.stopped
    with pytest.raises(tbe.UsageError, match="line 2: not JSON"):
        opened(tmp_path, f"{line()}\n{last[:-1]},}}\n")


def test_an_empty_file_is_no_run(tmp_path):
    with pytest.raises(tbe.UsageError, match="holds no results"):
        opened(tmp_path, "\n")


def test_half_an_emoji_is_replaced(tmp_path):
    run = opened(tmp_path, line(text="HALF").replace("HALF", r"\ud83d"))
    assert next(run.episodes()).messages[0].content == "\ufffd"


def test_an_export_keeps_every_episode_whole(tmp_path, shop_folder):
    faulty = tbe.evaluate("reference", LATE, 3, faults=0.9)
    assert any(message.fault for episode in faulty.episodes() for message in episode.messages)
    for run in (tbe.open_run(shop_folder), faulty):
        again = opened(tmp_path, exported(run))
        assert list(again.episodes()) == list(run.episodes())
        assert again.summary() == run.summary()


def test_an_export_keeps_what_is_incomplete(tmp_path):
    run = run_of({"a/1": "P-UE", "b/1": "----"}, stopped="Out of budget.", departures=["No judge."])
    text = exported(run)
    assert opened(tmp_path, text).summary() == run.summary()
    passed, ungraded, error = map(json.loads, text.splitlines())
    assert (passed["finish_reason"], error["finish_reason"]) == ("done", "agent_error")
    assert ungraded["test_result"]["is_system_error"]
    assert error["is_system_error"]


def test_any_line_of_a_harness_check_says_so(tmp_path):
    last = exported(run_of({"a/1": "PP"}, harness_check=True)).splitlines()[-1]
    assert opened(tmp_path, last).summary().harness_check


def test_a_result_graded_again_elsewhere_wins_over_ours(tmp_path):
    record = json.loads(exported(run_of({"a/1": "P"})))
    record["test_result"]["result"] = False
    assert opened(tmp_path, json.dumps(record)).summary().passed == 0


@pytest.mark.parametrize("text", ["=1+1", " +1", "\t-1", "\r\n@SUM(A1)"])
def test_csv_cells_are_never_formulas(text):
    (row,) = csv.DictReader(io.StringIO(exported(run_of({"=t": "E"}, error=text), write_csv)))
    assert (row["task"], row["outcome"], row["error"]) == ("'=t", "error", f"'{text.strip()}")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (target := tmp_path / "table.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(target) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")
