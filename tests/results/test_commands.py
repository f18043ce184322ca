import json

import pytest

from tests.core.support import SHOP
from tests.results.support import run_of, tasks_with


def test_one_repeat_has_no_columns_for_k(tbenv, tmp_path):
    run_of({"a/1": "P", "b/1": "F"}, tmp_path, departures=["The user is scripted."])
    out = tbenv("report", tmp_path).out
    assert (out.count("pass@"), "passed-all" in out, "Incomplete" in out) == (1, False, False)
    assert "overall" in out
    assert "The user is scripted." in out


def test_report_prints_findings_failures_and_cost(tbenv, shop_folder):
    out = tbenv("report", shop_folder, "--price", "1000/1000").out
    for phrase in ("missing effect in", "should have been", "Looked finished", "Cost: 2.09 in all"):
        assert phrase in out
    report = json.loads(tbenv("report", shop_folder, "--json").out)
    assert (report["failures"]["failed"], report["pass_at_k"]["6"]) == (4, 1)


@pytest.mark.parametrize("arguments", [["report"], ["show", "shop/late"]])
def test_a_models_text_cannot_drive_the_terminal(tbenv, shop_folder, arguments):
    out = tbenv(arguments[0], shop_folder, *arguments[1:]).out
    assert "[red]loud[/red] \\x1b[2J\\u202e" in out
    assert "\x1b" not in out


def test_show_picks_the_first_failure_and_names_mistakes(tbenv, shop_folder):
    assert json.loads(tbenv("show", shop_folder, "shop/late", "--json").out)["repeat"] == 1
    assert "verdict: pass" in tbenv("show", shop_folder, "shop/late", "--repeat", 0).out
    assert "Did you mean 'shop/late'" in tbenv("show", shop_folder, "shop/lat").err
    assert tbenv("show", shop_folder, "shop/late", "--repeat", 6).status == 2


@pytest.mark.parametrize(
    ("letters", "share", "status"),
    [
        ("PPPPPPPFFF", 0.7, 0),
        ("PPPPPPPFFF", 0.71, 1),
        ("PPPU", 0.8, 1),
        ("PPP-", 0.5, 1),
        ("PPPE", 0.5, 1),
        ("-", 0, 1),
        ("P", "nan", 2),
        ("P", 80, 2),
    ],
)
def test_fail_under(tbenv, tmp_path, letters, share, status):
    run_of(tasks_with(*letters), tmp_path)
    assert tbenv("report", tmp_path, "--fail-under", share).status == status


@pytest.mark.parametrize(("agent", "status"), [("reference", 0), ("idle", 1)])
def test_fail_under_on_run(tbenv, agent, status):
    assert tbenv("run", "--dataset", SHOP, "--agent", agent, "--fail-under", 1).status == status


def test_a_cut_off_file_misses_the_gate(tbenv, tmp_path):
    run_of({"a/1": "P"}, tmp_path / "run")
    (file := tmp_path / "cut.jsonl").write_text(tbenv("export", tmp_path / "run").out + '{"uid')
    done = tbenv("report", file, "--fail-under", 0.5)
    assert (done.status, "Line 2" in done.out) == (1, True)


def test_results_are_never_overwritten(tbenv, tmp_path):
    folder, export = tmp_path / "run", tmp_path / "run.jsonl"
    run_of({"a/1": "PF"}, folder)
    assert tbenv("export", folder, "--out", export).status == 0
    (link := tmp_path / "link.csv").symlink_to(export)
    before = [file.read_bytes() for file in (folder / "run.sqlite", export)]
    for target in (folder, folder / "run.sqlite", folder / "run.sqlite-wal", export, link):
        assert tbenv("export", export, "--out", target).status == 2
        assert tbenv("report", folder, "--html", target).status == 2
    assert [file.read_bytes() for file in (folder / "run.sqlite", export)] == before


def test_the_format_follows_the_files_ending(tbenv, tmp_path, shop_folder):
    for _ in range(2):
        assert tbenv("export", shop_folder, "--out", tmp_path / "new" / "t.CSV").status == 0
    assert (tmp_path / "new" / "t.CSV").read_text(encoding="utf-8").startswith("task,domain,")
