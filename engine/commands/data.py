"""Commands that bring data in and describe it."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import engine
from engine.commands.options import (
    Csv,
    DatasetName,
    parsed,
)
from engine.terminal import progress_bar, say, show

app = typer.Typer()


@app.command("import")
def import_(
    dataset: DatasetName,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or zips.")],
    timezone: Annotated[str | None, Option(help="The dataset's time zone, for times that have no offset.")] = None,
    csv: Csv = False,
) -> None:
    """Add Voteview's files or plain tables to a dataset."""
    with progress_bar() as progress:
        report = engine.import_files(dataset, paths, timezone=timezone, progress=lambda message: progress(0, message))
    show(report.table(), csv=csv)
    ending = f"Imported into {dataset}." if report.changed else f"{dataset} had all of this already. Nothing changed."
    for sentence in [*report.notes, ending]:
        say(sentence, file=sys.stderr if csv else sys.stdout)


@app.command()
def attributes(
    dataset: DatasetName,
    path: Annotated[Path, Argument(metavar="FILE", help="member_id, icpsr or name, and columns of your own.")],
    session: Annotated[str | None, Option(help="By default, every session that each member sat in.")] = None,
    csv: Csv = False,
) -> None:
    """Give members attributes, such as caucus, to colour maps by and to check clusters against."""
    engine.open_dataset(dataset)
    show(engine.add_attributes(dataset, path, session=session), csv=csv)


@app.command()
def datasets(csv: Csv = False) -> None:
    """List the datasets and their sessions."""
    show(engine.datasets(), csv=csv)


@app.command()
def settings(
    dataset: DatasetName,
    changes: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...")] = None,
    csv: Csv = False,
) -> None:
    """Show a dataset's settings, or change them for every later command and page."""
    show(engine.configure(dataset, parsed(changes)), csv=csv)
