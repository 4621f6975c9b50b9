"""Commands that fit models and score them."""

from typing import Annotated

import typer
from typer import Option

import engine
from engine.commands.options import (
    Changes,
    Csv,
    DatasetName,
    Encoder,
    Recipe,
    Seed,
    SessionLabel,
    parsed,
    warn_if_fictional,
)
from engine.errors import UserError
from engine.models import model_name
from engine.terminal import progress_bar, say, show

app = typer.Typer()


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
        chosen = parsed(changes, encoder=encoder, recipe=recipe)
        trained = engine.open_session(dataset, session, settings=chosen, seed=seed, progress=progress).train()
    show(trained.scorecard().reset_index(), csv=csv, title="Accuracy on deciding votes, each bill held out in its turn")
    if chosen or seed:
        say("Pages show seed 0 with the dataset's own settings. `worddeed settings` changes those.")


@app.command()
def predict(
    dataset: DatasetName,
    session: SessionLabel,
    bill: Annotated[str | None, Option(help="Its number, with or without stops and spaces.")] = None,
    chamber: Annotated[str | None, Option(help="By default, each chamber that voted on the bill.")] = None,
    roll: Annotated[int | None, Option(help="By default, the deciding vote.")] = None,
    model: Annotated[str, Option(help="joint, vote, triplet, or any baseline.")] = "joint",
    seed: Seed = 0,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Predict a bill's roll call with a model that never saw a vote on that bill."""
    from engine.analysis import rollcall

    with progress_bar() as progress:
        chosen = parsed(changes, encoder=encoder, recipe=recipe)
        opened = engine.open_session(dataset, session, settings=chosen, seed=seed, progress=progress)
        predictions = opened.predict(bill, chamber=chamber, roll=roll, model=model)
    if csv:
        show(predictions, csv=True)
    for row in rollcall.choose_rollcalls(opened.directory, bill, chamber, roll).itertuples():
        if not csv:
            ballots, fictional = (
                opened.ballots(row.chamber, row.roll, model_name(model)),
                opened.run.dataset.settings.fictional,
            )
            predicted, actual = rollcall.predicted_tally(ballots, model_name(model)), rollcall.actual_tally(ballots)
            title = (
                f"{opened.directory.bills.loc[row.measure, 'label']}{' (fictional)' * fictional}\n"
                f"{row.label}, {row.date:%Y-%m-%d}: predicted {predicted}, actual {actual}"
            )
            members = predictions[predictions["chamber"] == row.chamber].drop(columns="announced")
            show(members.sort_values("p_yea", ascending=False), title=title)
        if caveat := rollcall.caveat(row.kind, row.standing):
            say(f"{row.label}: {caveat}")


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
        chosen = parsed(changes, encoder=encoder, recipe=recipe)
        opened = engine.open_session(dataset, session, settings=chosen, progress=progress)
        shares = None if ratios is None else _shares(ratios)
        scores = opened.cold_start(
            shares, members=member or (), newcomers=newcomers, seeds=seeds, across=across
        ).scores()
    show(scores if csv else summary(scores), csv=csv, title=f"Means of {seeds} seed{'s' * (seeds > 1)}")
    warn_if_fictional(dataset)


def _shares(typed: str) -> list[float]:
    try:
        pieces = typed.replace(",", " ").replace(";", " ").split()
        return [float(piece[:-1]) / 100 if piece.endswith("%") else float(piece) for piece in pieces]
    except ValueError:
        raise UserError(f"Ratios are written as 0,0.25,0.5, not {typed!r}.") from None
