import json

import pytest

import thinkingbox_env as tbe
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
    beyond = tbenv("show", shop_folder, "shop/late", "--repeat", 6)
    assert beyond.status == 2 and "Its repeats: 0 pass, 1 fail" in beyond.err


@pytest.mark.parametrize(
    ("repeat", "phrases"),
    [
        (1, ["A call of open_ticket made a wrong change.", "[injected fault: rate_limit]"]),
        (2, ["Step 2 of the reference was left undone.", "[failed attempt at a needed step]"]),
        (3, ["agent calls [broke a check]"]),
        (4, ["(model-labelled by openai:reviewer)"]),
    ],
)
def test_the_terminal_and_a_notebook_mark_the_same(tbenv, model_folders, repeat, phrases):
    folder = model_folders[0]
    shown = tbenv("show", folder, "desk/case0", "--repeat", repeat).out
    html = tbe.open_run(folder).episode("desk/case0", repeat)._repr_html_()
    assert [phrase for phrase in phrases if phrase not in shown or phrase not in html] == []


def test_a_cut_list_of_findings_says_how_many_more(tbenv, model_folders):
    summary = tbe.open_run(model_folders[0]).summary()
    assert f"and {len(summary.findings) - 3} more" in tbenv("report", model_folders[0]).out
    assert f"and {len(summary.findings) - 5} more" in summary._repr_html_()


def test_against_needs_a_page_and_a_shared_task(tbenv, tmp_path, model_folders, shop_folder):
    first, second = model_folders
    assert "needs --html" in tbenv("report", first, "--against", second).err
    arguments = "report", first, "--html", (page := tmp_path / "page.html"), "--against"
    assert "no episode of the same tasks" in " ".join(tbenv(*arguments, shop_folder).err.split())
    assert not page.exists()
    assert tbenv(*arguments, second).status == 0
    assert "second prompt" in page.read_text(encoding="utf-8")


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
