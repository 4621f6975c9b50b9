"""Each figure and table of the pages, with its data and its caption. Pages show these, and exports print them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd
import plotly.graph_objects as go

#: The columns that say who a member is, in every export of members.
WHO = ["member_id", "icpsr", "name", "party", "chamber", "state"]


@dataclass(frozen=True)
class Exhibit:
    #: The stem of its files' names.
    name: str
    caption: str
    data: pd.DataFrame
    figure: go.Figure | None = None
    #: Of a table, the columns of `data` to show, each with its heading and its format, such as `.0%`.
    columns: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    #: What made it, if the session's run did not. Its caption then names its own source.
    origin: Mapping[str, object] | None = None

    def formatted(self) -> pd.DataFrame:
        """A table's cells as text, under their headings."""
        cells = [
            self.data[name].astype(object).map(f"{{:{spec}}}".format, na_action="ignore").fillna("").rename(heading)
            for name, (heading, spec) in self.columns.items()
        ]
        return pd.concat(cells, axis="columns")


MEMBER = {"label": ("Member", "")}
