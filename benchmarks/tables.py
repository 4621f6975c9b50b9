"""Write the shipped reports' tables into docs/benchmarks.md, each between the comments that name its experiment.

worddeed benchmark us --seeds 3 --save engine/store/shipped
python benchmarks/tables.py
"""

import re

from engine.exhibits.benchmarks import Results
from engine.home import PROJECT
from engine.store.reports import SHIPPED, Report

PAGE = PROJECT / "docs" / "benchmarks.md"


def markdown(experiment: str) -> str:
    report = Report.load(SHIPPED / f"{experiment}.json")
    assert report is not None
    lines = []
    for title, table in Results(report).tables():
        cells = table.formatted()
        rows = [list(cells.columns), ["---"] * cells.shape[1], *cells.to_numpy()]
        lines += [f"{title}:", "", *("| " + " | ".join(row) + " |" for row in rows), ""]
    return "\n".join(lines)


def with_tables(page: str) -> str:
    block = r"(?s)<!-- ([\w-]+) -->\n.*?<!-- end -->"
    return re.sub(block, lambda found: f"<!-- {found[1]} -->\n{markdown(found[1])}\n<!-- end -->", page)


if __name__ == "__main__":
    PAGE.write_text(with_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
