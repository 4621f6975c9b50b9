"""The `worddeed` command."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import engine
from engine.errors import UserError
from engine.home import PROJECT
from engine.models import model_name
from engine.terminal import progress_bar, say, show

app = typer.Typer(
    help="Word & Deed: where legislators stand, from their votes and their public statements.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

DatasetName = Annotated[str, Argument(metavar="DATASET", help="A dataset's name. demo is built in.")]
SessionLabel = Annotated[str, Option("--session", help="The session, such as 113.")]
Csv = Annotated[bool, Option("--csv", help="Write CSV and not a table.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a model setting for this command alone.")
]
Encoder = Annotated[str | None, Option(help="A model's name on Hugging Face, its folder, or hashing.")]
Recipe = Annotated[str | None, Option(help="fast, or paper: batches of 128 votes at the paper's learning rate.")]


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
    show(engine.configure(dataset, _changes(changes)), csv=csv)


@app.command()
def train(
    dataset: DatasetName,
    session: SessionLabel,
    seed: Seed = 0,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Build all that the pages need for a session."""
    with progress_bar() as progress:
        chosen = _changes(changes, encoder=encoder, recipe=recipe)
        trained = engine.open_session(dataset, session, settings=chosen, seed=seed, progress=progress).train()
    show(trained.scorecard.reset_index(), csv=csv, title="Accuracy on deciding votes, each bill held out in its turn")
    if chosen or seed:
        say("Pages show seed 0 with the dataset's own settings. `worddeed settings` changes those.")


@app.command()
def predict(
    dataset: DatasetName,
    session: SessionLabel,
    bill: Annotated[str | None, Option(help="Such as S2223 or 'S. 2223'.")] = None,
    chamber: Annotated[str | None, Option(help="By default, each chamber that voted on the bill.")] = None,
    roll: Annotated[int | None, Option(help="By default, the deciding vote.")] = None,
    model: Annotated[str, Option(help="joint, vote, sponsor-party or majority.")] = "joint",
    seed: Seed = 0,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Predict a bill's roll call with a model that never saw a vote on that bill."""
    from engine.analysis import rollcall

    with progress_bar() as progress:
        chosen = _changes(changes, encoder=encoder, recipe=recipe)
        opened = engine.open_session(dataset, session, settings=chosen, seed=seed, progress=progress)
        predictions = opened.predict(bill, chamber=chamber, roll=roll, model=model)
    if csv:
        show(predictions, csv=True)
    for row in rollcall.choose_rollcalls(opened.directory, bill, chamber, roll).itertuples():
        if not csv:
            ballots, fictional = opened.ballots(row.chamber, row.roll), opened.run.dataset.settings.fictional
            predicted, actual = rollcall.predicted_tally(ballots, model_name(model)), rollcall.actual_tally(ballots)
            title = (
                f"{opened.directory.bills.loc[row.measure, 'label']}{' (fictional)' * fictional}\n"
                f"{row.label}, {row.date:%Y-%m-%d}: predicted {predicted}, actual {actual}"
            )
            members = predictions[predictions["chamber"] == row.chamber].drop(columns="announced")
            show(members.sort_values("p_yea", ascending=False), title=title)
        if caveat := rollcall.caveat(row.kind, row.standing):
            say(f"{row.label}: {caveat}")


@app.command()
def benchmark(
    dataset: DatasetName,
    protocol: Annotated[str, Option(help="mou-random or mou-time.")],
    model: Annotated[list[str], Option(help="majority, sponsor-party, vote or joint. Give several with commas.")],
    sessions: Annotated[str | None, Option(help="The test sessions, such as 113,115 or 113-115.")] = None,
    seeds: Annotated[int, Option(min=1, help="How many, counting from seed 0.")] = 1,
    validation: Annotated[bool, Option("--validation", help="Score the validation bills, to choose settings.")] = False,
    predictions: Annotated[Path | None, Option(dir_okay=False, help="Also write each prediction to this CSV.")] = None,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Score models under one of Mou et al.'s protocols."""
    from engine.spreadsheet import to_csv

    with progress_bar() as progress:
        result = engine.benchmark(
            dataset,
            protocol,
            ",".join(model).split(","),
            sessions=engine.open_dataset(dataset).sessions_in(sessions) if sessions else None,
            seeds=seeds,
            settings=_changes(changes, encoder=encoder, recipe=recipe),
            validation=validation,
            keep_predictions=predictions is not None,
            progress=progress,
        )
    show(result.scores, csv=csv)
    if not csv:
        show(result.summary(), title="Mean of sessions, with its standard deviation over seeds")
    if predictions and result.predictions is not None:
        predictions.parent.mkdir(parents=True, exist_ok=True)
        predictions.write_bytes(to_csv(result.predictions).encode())
    _warn_if_fictional(dataset)


@app.command("cold-start")
def cold_start(
    dataset: DatasetName,
    session: SessionLabel,
    ratios: Annotated[str | None, Option(help="Shares of the members to mask. [default: 0,0.25,0.5,0.75]")] = None,
    member: Annotated[list[str] | None, Option(help="Mask this member, by id or name, and not a share.")] = None,
    newcomers: Annotated[bool, Option("--newcomers", help="Mask those who sat in no earlier session.")] = False,
    across: Annotated[bool, Option("--across", help="Fit to the session before, and score all of this one.")] = False,
    seeds: Annotated[int, Option(min=1, help="How many, counting from seed 0.")] = 3,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Hide members' votes and sponsorships, fit again, and score held-out bills."""
    from engine.studies.cold_start import summary

    with progress_bar() as progress:
        chosen = _changes(changes, encoder=encoder, recipe=recipe)
        opened = engine.open_session(dataset, session, settings=chosen, progress=progress)
        shares = None if ratios is None else _shares(ratios)
        scores = opened.cold_start(
            shares, members=member or (), newcomers=newcomers, seeds=seeds, across=across
        ).scores()
    show(scores if csv else summary(scores), csv=csv, title=f"Means of {seeds} seed{'s' * (seeds > 1)}")
    _warn_if_fictional(dataset)


@app.command()
def export(
    dataset: DatasetName,
    session: SessionLabel,
    out: Annotated[Path, Option(file_okay=False, help="The folder to write to.")],
    format: Annotated[str, Option(help="pdf, svg or png.")] = "pdf",
    columns: Annotated[int, Option(min=1, max=2, help="The width, in a journal's columns.")] = 2,
    greyscale: Annotated[bool, Option("--greyscale")] = False,
    label: Annotated[list[str] | None, Option(help="Name this member, by id or name, in every figure.")] = None,
    bill: Annotated[str | None, Option(help="By default, the one that the Roll call page opens on.")] = None,
    tag: Annotated[str | None, Option(help="By default, the one that the Hashtags page opens on.")] = None,
    seed: Seed = 0,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Write a session's figures and tables for a paper, with their data, captions and a record of the run."""
    import pandas as pd

    with progress_bar() as progress:
        chosen = _changes(changes, encoder=encoder, recipe=recipe)
        opened = engine.open_session(dataset, session, settings=chosen, seed=seed, progress=progress)
        written = engine.export_session(
            opened,
            out,
            format=format,
            columns=columns,
            greyscale=greyscale,
            labels=label or (),
            bill=bill,
            tag=tag,
            progress=progress,
        )
    if csv:
        show(pd.DataFrame({"file": [path.name for path in written]}), csv=True)
    else:
        say(f"Wrote {len(written)} files to {out}. captions.txt says what each one shows.", file=sys.stdout)


@app.command()
def dashboard(
    port: Annotated[int, Option(min=1, max=65535)] = 8501,
    host: Annotated[str, Option(help="Any other address lets other machines in.")] = "127.0.0.1",
    browser: Annotated[bool, Option(help="Open the dashboard in a browser.")] = True,
) -> None:
    """Serve the dashboard."""
    options = [f"--server.port={port}", f"--server.address={host}", *["--server.headless=true"] * (not browser)]
    os.execv(
        sys.executable, [sys.executable, "-m", "streamlit", "run", str(PROJECT / "dashboard" / "Home.py"), *options]
    )


def _changes(typed: list[str] | None, **named: str | None) -> dict[str, str]:
    changes = {key: value for key, value in named.items() if value is not None}
    for change in typed or []:
        key, equals, value = change.partition("=")
        if not equals:
            raise UserError(f"A setting is written KEY=VALUE, not {change!r}.")
        changes[key.strip()] = value.strip()
    return changes


def _shares(typed: str) -> list[float]:
    try:
        pieces = typed.replace(",", " ").replace(";", " ").split()
        return [float(piece[:-1]) / 100 if piece.endswith("%") else float(piece) for piece in pieces]
    except ValueError:
        raise UserError(f"Ratios are written as 0,0.25,0.5, not {typed!r}.") from None


def _warn_if_fictional(dataset: str) -> None:
    if engine.open_dataset(dataset).settings.fictional:
        say("This legislature is fictional. These figures are no evidence of accuracy.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="worddeed")
    except (UserError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(1)
