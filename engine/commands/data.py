"""Commands that bring data in and describe it."""

import sys
from datetime import date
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
from engine.errors import UserError
from engine.terminal import progress_bar, say, show

app = typer.Typer()


@app.command("import")
def import_(
    dataset: DatasetName,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or zips.")],
    timezone: Annotated[str | None, Option(help="The dataset's time zone, for times that have no offset.")] = None,
    csv: Csv = False,
) -> None:
    """Add files to a dataset: Voteview's, GovInfo's, LegiScan's, tweets, press releases, or tables of your own."""
    with progress_bar() as progress:
        report = engine.import_files(dataset, paths, timezone=timezone, progress=lambda message: progress(0, message))
    show(report.table(), csv=csv)
    ending = f"Imported into {dataset}." if report.changed else f"{dataset} had all of this already. Nothing changed."
    for sentence in [*report.notes, ending]:
        say(sentence, file=sys.stderr if csv else sys.stdout)


@app.command()
def fetch(
    dataset: DatasetName,
    sessions: Annotated[str, Option(help="Congresses, such as 113-115, or current.")],
    statements: Annotated[bool, Option("--statements", help="Also their tweets or press releases.")] = False,
    train: Annotated[bool, Option(help="Then train the last of them.")] = True,
    csv: Csv = False,
) -> None:
    """Download Congresses from their publishers, and add them to a dataset."""
    from engine.sources.download.plan import congresses, described, plan

    say("This will download:")
    for row in described(
        plan(congresses(sessions, date.today()), statements=statements, today=date.today())
    ).itertuples():
        say(f"- {row.source}: {row.gives}, in {row.files:,} file{'s' * (row.files > 1)}. {row.terms}")
    with progress_bar() as progress:
        fetched = engine.fetch(dataset, sessions, statements=statements, progress=progress)
    if fetched.report.read or csv:
        show(fetched.report.table(), csv=csv)
    ending = f"Imported into {dataset}." if fetched.report.changed else f"{dataset} had all of this already."
    for sentence in [*fetched.report.notes, *fetched.problems, ending]:
        say(sentence)
    if train:
        with progress_bar() as progress:
            engine.open_session(dataset, fetched.sessions[-1], progress=progress).train()
        say(f"Session {fetched.sessions[-1]} is trained. `worddeed dashboard` shows it.")
    if fetched.problems:
        raise UserError(
            "Not every source gave its files. The rest is usable, and the same command gets what is missing."
        )


@app.command()
def delete(dataset: DatasetName, yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete a dataset, with its dismissals and its runs."""
    if not yes:
        typer.confirm(f"Delete {dataset}? This cannot be undone.", abort=True, err=True)
    engine.delete_dataset(dataset)
    say(f"Deleted {dataset}.")


@app.command()
def cache(
    dataset: DatasetName,
    clear: Annotated[bool, Option("--clear", help="Stop its jobs and delete its cached runs first.")] = False,
    csv: Csv = False,
) -> None:
    """Show the disk space of what can be built or downloaded again."""
    from engine.catalogue import cache_sizes, clear_runs

    engine.open_dataset(dataset)
    if clear:
        clear_runs(dataset)
    show(cache_sizes(dataset), csv=csv)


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
