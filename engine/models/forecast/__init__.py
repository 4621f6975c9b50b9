r"""The forecast: first each bench's position, and then who breaks from it.

.. math:: p(y_m) = \sum_s p(s \mid \text{question}) \; p(y_m \mid s, \text{member})

A scenario :math:`s` says what share of each bench votes yea. It is shared by all the members, which is what makes
their votes move together.
"""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True)
class Outlook:
    """Forecasts as tables."""

    #: A row for each question, with its draws of the tally as arrays.
    questions: pd.DataFrame
    #: A row for each question and member of its chamber.
    seats: pd.DataFrame

    @classmethod
    def joined(cls, parts: list[Outlook]) -> Outlook:
        return cls(
            *(pd.concat(tables, ignore_index=True) for tables in zip(*(vars(p).values() for p in parts), strict=True))
        )

    def save(self, folder: Path) -> None:
        for (name, table), rows in zip(vars(self).items(), (64, 30_000), strict=True):
            ordered = table.sort_values(["chamber", "roll"], kind="stable")
            ordered.to_parquet(folder / f"{name}.parquet", index=False, row_group_size=rows)
