"""Commands that report what a session shows."""

import sys
from pathlib import Path
from typing import Annotated, Any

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
def gaps(
    dataset: DatasetName,
    session: SessionLabel,
    bill: Annotated[str | None, Option(help="Its number, with or without stops and spaces.")] = None,
    member: Annotated[str | None, Option(help="An id or a name.")] = None,
    kind: Annotated[str | None, Option(help="reversal, credit or procedural.")] = None,
    party: str | None = None,
    chamber: str | None = None,
    policy_area: str | None = None,
    dismissed: Annotated[bool, Option("--dismissed", help="Also list the cases that you have dismissed.")] = False,
    rates: Annotated[str | None, Option(help="Give rates by party, policy_area or session, and no list.")] = None,
    encoder: Encoder = None,
    changes: Changes = None,
    csv: Csv = False,
) -> None:
    """List the votes that did not match what the member said, with the evidence."""
    filters = {
        "bill": bill,
        "member": member,
        "kind": kind,
        "party": party,
        "chamber": chamber,
        "policy_area": policy_area,
    }
    if rates and any(filters.values()):
        raise UserError("Rates are of the whole session. Leave out the filters, or --rates.")
    with progress_bar() as progress:
        study = engine.open_session(dataset, session, settings=parsed(changes, encoder=encoder), progress=progress).gaps
        table = study.rates(rates) if rates else study.cases(**filters, changed=True, dismissed=dismissed)
    if csv or rates:
        show(table.drop(columns="label", errors="ignore"), csv=csv)
    elif table.empty:
        say("No vote was found that did not match the member's words.", file=sys.stdout)
    else:
        say("\n\n".join(map(_told, table.itertuples())), file=sys.stdout)
    warn_if_fictional(dataset)


@app.command()
def dismiss(
    dataset: DatasetName,
    session: SessionLabel,
    bill: Annotated[str, Option(help="The bill's number.")],
    member: Annotated[str | None, Option(help="Dismiss this member's case, by id or name.")] = None,
    link: Annotated[str | None, Option(help="Dismiss this hashtag, name or number as a link to the bill.")] = None,
    note: Annotated[str, Option(help="Your reason, which exports show.")] = "",
    restore: Annotated[bool, Option("--restore", help="Undo the dismissal.")] = False,
    encoder: Encoder = None,
    changes: Changes = None,
) -> None:
    """Dismiss a case or a link. It stays dismissed when the session is trained again."""
    with progress_bar() as progress:
        study = engine.open_session(dataset, session, settings=parsed(changes, encoder=encoder), progress=progress).gaps
        if restore:
            study.restore(bill, member=member, link=link)
        else:
            study.dismiss(bill, member=member, link=link, note=note)
    say("Restored." if restore else "Dismissed.", file=sys.stdout)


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
        chosen = parsed(changes, encoder=encoder, recipe=recipe)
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


def _told(case: Any) -> str:
    kind = f"{case.kind}, dismissed" if case.dismissed else case.kind
    facts = [f"{case.chamber} roll {case.roll}", f"{case.date:%Y-%m-%d}", case.question, case.tally, case.signed]
    lines = [" · ".join(fact for fact in facts if isinstance(fact, str)), case.url, *case.evidence.split(" | ")]
    details = [" ".join(line.split()) for line in [*lines, case.notes] if isinstance(line, str) and line]
    return "\n    ".join([f"{case.score:.2f} {kind}: {case.label} voted {case.vote} on {case.title}", *details])
