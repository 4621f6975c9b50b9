"""The command that predicts a roll call."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

import engine
from engine.commands.options import Changes, Csv, DatasetName, Encoder, Recipe, Seed, SessionLabel, parsed
from engine.errors import UserError
from engine.models import FORECAST, MODELS, model_name
from engine.terminal import progress_bar, say, show

if TYPE_CHECKING:
    import pandas as pd

    from engine.session import Session
    from engine.studies.forecasts import Forecast

app = typer.Typer()


@app.command()
def predict(
    dataset: DatasetName,
    session: SessionLabel,
    bill: Annotated[str | None, Option(help="Its number, with or without stops and spaces.")] = None,
    chamber: Annotated[str | None, Option(help="By default, each chamber that voted on the bill.")] = None,
    roll: Annotated[int | None, Option(help="By default, the deciding vote.")] = None,
    model: Annotated[str, Option(help="forecast or, in hindsight, joint, vote, triplet or any baseline.")] = FORECAST,
    title: Annotated[
        str | None, Option(help="A draft's title or, with a bill, one to take the place of its text.")
    ] = None,
    summary: Annotated[str | None, Option(help="More of its text.")] = None,
    question: Annotated[str | None, Option(help="passage, suspension, cloture, amendment and so on.")] = None,
    sponsor: Annotated[str | None, Option(help="A member, by id or name.")] = None,
    cosponsor: Annotated[list[str] | None, Option(help="Once for each. They take the place of the bill's own.")] = None,
    offerer: Annotated[str | None, Option(help="Who offers the amendment.")] = None,
    as_new: Annotated[bool, Option("--as-new", help="Set aside the bill's sponsors and earlier votes.")] = False,
    pin: Annotated[list[str] | None, Option(help="Fix a vote as yea, nay or absent.", metavar="MEMBER=VOTE")] = None,
    required: Annotated[str | None, Option(help="The majority needed, such as 2/3, or 60.")] = None,
    seed: Seed = 0,
    encoder: Encoder = None,
    recipe: Recipe = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """Forecast a roll call, a bill that has had none, or a draft. Other models predict in hindsight."""
    import pandas as pd

    from engine.analysis.what_if import WhatIf

    what_if: dict[str, Any] = {"title": title, "summary": summary, "question": question, "sponsor": sponsor}
    what_if |= {"cosponsors": cosponsor or None, "offerer": offerer, "as_new": as_new, "pins": _pins(pin or [])}
    model, forecasts = model_name(model, (FORECAST, *MODELS)), []
    with progress_bar() as progress:
        chosen = parsed(changes, encoder=encoder, recipe=recipe)
        opened = engine.open_session(dataset, session, settings=chosen, seed=seed, progress=progress)
        if model == FORECAST:
            forecasts = opened.forecasts.of(bill, chamber, roll, WhatIf.typed(opened.directory, **what_if), required)
            predictions = pd.concat([each.table() for each in forecasts])
        else:
            predictions = opened.predict(bill, chamber=chamber, roll=roll, model=model, required=required, **what_if)
    if csv:
        show(predictions, csv=True)
    for forecast in forecasts:
        _show_forecast(forecast, tables=not csv)
    if model != FORECAST:
        _show_hindsight(opened, predictions, model, tables=not csv)


def _pins(typed: list[str]) -> dict[str, str]:
    pins: dict[str, str] = {}
    for pin in typed:
        member, equals, vote = pin.rpartition("=")
        if not equals or pins.setdefault(member, vote) != vote:
            raise UserError(f"A pin is written MEMBER=yea, once for each member, and not {pin!r}.")
    return pins


def _show_forecast(forecast: Forecast, *, tables: bool) -> None:
    from engine.analysis import rollcall

    asked, majority, vote = forecast.question, forecast.odds.majority, forecast.vote
    if tables:
        where = f"{asked['chamber']}, {asked['kind'].replace('_', ' ')}, not held" if vote is None else vote["label"]
        actual = f", actual {rollcall.actual_tally(forecast.members)}" * bool(len(rollcall.counted(forecast.members)))
        title = (
            f"{forecast.label}{' (fictional)' * forecast.session.run.dataset.settings.fictional}\n"
            f"{where}, from what was public before {asked['date']:%Y-%m-%d}{actual}\n"
            f"Forecast: {forecast.finding()}. It needs {majority}{' (assumed)' * majority.assumed}.\n"
            f"Most likely to decide it: {', '.join(forecast.deciders(5)['label']) or 'nobody'}"
        )
        counts = forecast.whip_count().pivot(index="party", columns="band", values="members")
        show(counts[forecast.whip_count()["band"].unique()].reset_index(), title=title)
        members = forecast.members.sort_values("p_yea", ascending=False)
        members["newcomer"] = members["newcomer"].map({True: "newcomer"})
        shown = members[["member_id", "name", "party", "state", "p_yea", "vote", "newcomer", "reasons"]]
        show(shown.dropna(axis="columns", how="all"))
    for caution in forecast.cautions:
        say(caution)
    if forecast.shell:
        say(f"This looks like a shell bill. {forecast.shell} --title and --summary replace its text.")


def _show_hindsight(session: Session, predictions: pd.DataFrame, model: str, *, tables: bool) -> None:
    from engine.analysis import rollcall

    fictional = session.run.dataset.settings.fictional
    for row in predictions[["chamber", "roll"]].drop_duplicates().merge(session.directory.rollcalls).itertuples():
        if tables:
            ballots = session.ballots(row.chamber, row.roll, model)
            title = (
                f"{session.directory.bills.loc[row.measure, 'label']}{' (fictional)' * fictional}\n"
                f"{row.label}, {row.date:%Y-%m-%d}: predicted {rollcall.predicted_tally(ballots, model)}, "
                f"actual {rollcall.actual_tally(ballots)}"
            )
            members = predictions[predictions["chamber"] == row.chamber].drop(columns="announced")
            show(members.sort_values("p_yea", ascending=False), title=title)
        if caveat := rollcall.caveat(row.kind, row.standing):
            say(f"{row.label}: {caveat}")
