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
    if trained.run.can_look_back:
        title = "Accuracy on deciding votes: forecast the day before, or with each bill held out in its turn"
        show(trained.scorecard("forecast").reset_index(), csv=csv, title=title)
    else:
        say("This session has too few votes to look back on. Its bills can now be forecast.")
    if chosen or seed:
        say("Pages show seed 0 with the dataset's own settings. `worddeed settings` changes those.")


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
