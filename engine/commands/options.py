"""What several commands share."""

from typing import Annotated

from typer import Argument, Option

import engine
from engine.errors import UserError
from engine.terminal import say

DatasetName = Annotated[str, Argument(metavar="DATASET", help="A dataset's name. demo is built in.")]
SessionLabel = Annotated[str, Option("--session", help="The session, such as 113.")]
Csv = Annotated[bool, Option("--csv", help="Write CSV and not a table.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a model setting for this command alone.")
]
Encoder = Annotated[str | None, Option(help="A model's name on Hugging Face, its folder, or hashing.")]
Recipe = Annotated[str | None, Option(help="fast, or paper: batches of 128 votes at the paper's learning rate.")]


def parsed(typed: list[str] | None, **named: str | None) -> dict[str, str]:
    changes = {key: value for key, value in named.items() if value is not None}
    for change in typed or []:
        key, equals, value = change.partition("=")
        if not equals:
            raise UserError(f"A setting is written KEY=VALUE, not {change!r}.")
        changes[key.strip()] = value.strip()
    return changes


def warn_if_fictional(dataset: str) -> None:
    if engine.open_dataset(dataset).settings.fictional:
        say("This legislature is fictional. These figures are no evidence of accuracy.")
