from xml.etree import ElementTree

import pytest

from tests.core.support import SHOP
from tests.results.support import run_of
from thinkingbox_adapters.report import write_junit


def remarks_in(file):
    """Case -> the tag and type of what keeps it from passing."""
    return {
        case.get("name"): [(each.tag, each.get("type")) for each in case if each.get("type")]
        for case in ElementTree.parse(file).iter("testcase")
    }


def test_only_a_pass_is_a_passing_case(tmp_path):
    run = run_of({"a/1": "PFU", "b/1": "E--"}, stopped="Interrupted.", metadata={"model": "x"})
    write_junit(run, file := tmp_path / "out.xml")
    assert remarks_in(file) == {
        "a/1 #0": [],
        "a/1 #1": [("failure", "fail")],
        "a/1 #2": [("skipped", "ungraded")],
        "b/1 #0": [("error", "error")],
        "b/1 #1": [("skipped", "never_run")],
        "b/1 #2": [("skipped", "never_run")],
    }
    root = ElementTree.parse(file).getroot()
    totals = [
        "".join(each.get(name) for name in ("tests", "failures", "errors", "skipped"))
        for each in (root, *root)
    ]
    assert totals == ["6113", "3101", "3012"]
    assert root.find(".//skipped[@type='never_run']").get("message") == "Never run. Interrupted."
    assert root.find(".//property[@name='metadata.model']").get("value") == "x"


def test_a_served_run_planned_nothing(tmp_path):
    write_junit(run_of({"a/1": "PP", "a/2": "P-"}, served=True), file := tmp_path / "out.xml")
    assert list(remarks_in(file).values()) == [[]] * 3


def test_any_character_survives(tmp_path):
    text = "".join(map(chr, range(0xA0))) + "\ufffe\uffff]]>&\U0001f600"
    write_junit(run_of({f"a/{text}": "E"}, error=text, name=text), file := tmp_path / "out.xml")
    found = ElementTree.parse(file).find(".//error").text
    assert "\\x00" in found
    assert "\\ufffe\\uffff]]>&\U0001f600" in found


def test_report_puts_the_findings_in_the_failure(tbenv, shop_folder, tmp_path):
    done = tbenv("report", shop_folder, "--junit", file := tmp_path / "out.xml", "--fail-under", 1)
    assert done.status == 1
    failure = ElementTree.parse(file).find(".//testcase[@name='shop/late #1']/failure")
    assert (failure.get("type"), "34" in failure.text) == ("wrong_value", True)


def test_run_writes_it_though_the_gate_is_missed(tbenv, tmp_path):
    arguments = ["--dataset", SHOP, "--agent", "idle", "--fail-under", 1]
    assert tbenv("run", *arguments, "--junit", file := tmp_path / "new" / "out.xml").status == 1
    assert remarks_in(file) == {"shop/late #0": [("failure", "missing_effect")]}


@pytest.mark.parametrize("name", [".", "run/run.sqlite", "taken/out.xml"])
def test_a_bad_path_is_refused_before_any_episode(tbenv, tmp_path, name):
    (tmp_path / "taken").touch()
    done = tbenv("run", "--dataset", SHOP, "--out", tmp_path / "run", "--junit", tmp_path / name)
    assert (done.status, (tmp_path / "run").exists()) == (2, False)
