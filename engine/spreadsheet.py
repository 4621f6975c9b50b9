"""Tables as CSV that a spreadsheet will not run."""

import pandas as pd
from pandas.api.types import is_string_dtype


def to_csv(table: pd.DataFrame) -> str:
    """Text that starts like a formula gets an apostrophe in front."""
    texts = [name for name in table if is_string_dtype(table[name].dtype)]
    guarded = {name: table[name].astype("str").str.replace(r"^([=+\-@\t\r])", r"'\1", regex=True) for name in texts}
    return table.assign(**guarded).to_csv(index=False, lineterminator="\n")
