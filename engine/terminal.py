"""How commands write: results to standard output, and progress to standard error."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from rich import box
from rich.console import Console
from rich.table import Table

if TYPE_CHECKING:
    import pandas as pd

    from engine.store.jobs import Progress


def say(message: str, file: TextIO | None = None) -> None:
    print(_printable(message), file=file or sys.stderr)


def show(table: pd.DataFrame, *, csv: bool = False, title: str | None = None) -> None:
    from pandas.api.types import is_float_dtype, is_integer_dtype

    from engine.spreadsheet import to_csv

    if csv:
        sys.stdout.flush()
        sys.stdout.buffer.write(to_csv(table).encode())
        return
    grid, cells = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False), []
    for name, column in table.items():
        is_small = name.endswith(("log_loss", "rate", "low", "high", "error", "brier"))
        decimals = "{:.4f}" if "mse" in name else "{:.3f}" if is_small else "{:.2f}"
        spec = decimals if is_float_dtype(column) else "{:,}" if is_integer_dtype(column) and name != "roll" else "{}"
        grid.add_column(name, justify="left" if spec == "{}" else "right", overflow="fold", no_wrap=spec != "{}")
        cells.append(column.astype(object).map(spec.format, na_action="ignore").fillna("").map(_printable))
    for row in zip(*cells, strict=True):
        grid.add_row(*row)
    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 200)
    if title:
        console.print(_printable(title), style="bold")
    console.print(grid)
    console.print()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal. Anywhere else, a line each time that the message changes."""
    if not sys.stderr.isatty():
        said = [""]

        def report(done: float, message: str) -> None:
            if message != said[0]:
                said[0] = message
                say(f"[{done:4.0%}] {message}" if done else message)

        yield report
        return

    from rich import progress

    columns = (
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, message: bar.update(
            task, completed=done, total=1 if done else None, description=_printable(message)
        )


def _printable(text: str) -> str:
    """Without the control characters through which text in a file could drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
