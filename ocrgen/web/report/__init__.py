"""One self-contained HTML file that shows what a dataset holds. It needs no extra."""

from ocrgen.web.report.page import write_report

__all__ = ["write_report"]
