"""A dataset's settings: its time zone, its parties' sides and colours, and its choice of model."""

import re
import zoneinfo
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from engine import congress
from engine.errors import UserError

SIDES = ("left", "centre", "right")
# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b8a900", "#7f7f7f")


@dataclass(frozen=True)
class Party:
    side: str
    colour: str
    short: str

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise UserError(f"A party's side is {', '.join(SIDES)}, not {self.side!r}.")
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            raise UserError(f"A party's colour is written as #2f74c8, not {self.colour!r}.")


@dataclass(frozen=True)
class DatasetSettings:
    title: str = ""
    timezone: str = "UTC"
    legislature: str = ""
    fictional: bool = False
    #: Whether undated cosponsors may have signed as a bill passed, so that no model may read them.
    late_cosponsors: bool = False
    parties: dict[str, Party] = field(default_factory=dict)
    #: Model settings that differ from the defaults, as the user would type them.
    model: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        try:
            zoneinfo.ZoneInfo(self.timezone)
        except zoneinfo.ZoneInfoNotFoundError, ValueError, OSError:
            raise UserError(f"{self.timezone!r} is not a time zone. Use a name such as America/New_York.") from None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> DatasetSettings:
        return replace(cls(**stored), parties={name: Party(**party) for name, party in stored["parties"].items()})

    def with_parties(self, names: Iterable[str]) -> DatasetSettings:
        """Give each new party a side and a colour, which it then keeps."""
        parties = dict(self.parties)
        taken = {party.colour for party in parties.values()}
        spare = cycle([colour for colour in PALETTE if colour not in taken] or PALETTE)
        for name in sorted(set(names) - set(parties)):
            usual = congress.usual_party(name)
            side, colour = usual or ("centre", next(spare))
            parties[name] = Party(side, colour, short=name[0].upper() if usual else name)
        return replace(self, parties=parties)

    def with_value(self, key: str, value: str) -> DatasetSettings:
        """Change `title`, `timezone`, or `party.NAME.side`, `.colour` or `.short`."""
        change: dict[str, Any] = {key: value}
        if key in ("title", "timezone"):
            return replace(self, **change)
        typed = re.fullmatch(r"party\.(.+)\.(side|colour|short)", key)
        if not typed or typed[1] not in self.parties:
            raise UserError(f"There is no setting {key!r}. The parties are {', '.join(self.parties)}.")
        party = replace(self.parties[typed[1]], **{typed[2]: value})
        return replace(self, parties=self.parties | {typed[1]: party})
