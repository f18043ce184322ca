"""Results in and out: ThinkingBox's JSONL, CSV, JUnit XML and the HTML reports."""

from thinkingbox_adapters.report.comparison_page import write_comparison_html
from thinkingbox_adapters.report.export import write_csv, write_jsonl
from thinkingbox_adapters.report.files import open_results, replacing
from thinkingbox_adapters.report.junit import write_junit
from thinkingbox_adapters.report.page import write_html

__all__ = [
    "open_results",
    "replacing",
    "write_comparison_html",
    "write_csv",
    "write_html",
    "write_jsonl",
    "write_junit",
]
