"""How many yeas a question needs."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from engine import congress
from engine.errors import UserError

_HALF = Fraction(1, 2)
_NAMES = {
    _HALF: "a simple majority",
    Fraction(3, 5): "three fifths",
    Fraction(2, 3): "two thirds",
    Fraction(3, 4): "three quarters",
}
_SPELT = {name: str(share) for share, name in _NAMES.items()}
_SPELT |= dict.fromkeys(("simple", "majority", "simple majority", "half"), "1/2") | {"absolute": "1/2 of members"}


@dataclass(frozen=True)
class Majority:
    """More than half, or at least any larger share, or at least a number of `yeas`."""

    share: Fraction = _HALF
    #: Whether the share is of all who sit, and not of the yeas and nays.
    of_members: bool = False
    yeas: int | None = None
    #: Whether the chamber may have had another rule, which the data does not show.
    assumed: bool = False
    #: Whether the president's side wins a tie.
    casting_vote: bool = False

    def __str__(self) -> str:
        if self.yeas is not None:
            return f"{self.yeas} yeas"
        if self.of_members:
            return f"{'a majority' if self.share == _HALF else _NAMES.get(self.share, self.share)} of all members"
        return _NAMES.get(self.share, str(self.share))

    def needed(self, voting: np.ndarray, seated: int) -> np.ndarray:
        """The fewest yeas that carry it, for each number of yeas and nays."""
        if self.yeas is not None:
            return np.full_like(voting, self.yeas)
        base = np.full_like(voting, seated) if self.of_members else voting
        return base // 2 + 1 if self.share == _HALF else -(-base * self.share.numerator // self.share.denominator)

    def carries(self, yeas: np.ndarray, nays: np.ndarray, seated: int, executive_backs: np.ndarray) -> np.ndarray:
        can_tie = self.casting_vote and self.share == _HALF and self.yeas is None
        return (yeas >= self.needed(yeas + nays, seated)) | (can_tie & (yeas == nays) & executive_backs)

    def changed(self, typed: str) -> Majority:
        """As in `2/3`, `two thirds`, `60%`, `1/2 of members` or `60`."""
        text = " ".join(typed.lower().replace("-", " ", typed[:1].isalpha()).split())
        text, of_members = re.subn(r" of (all |the )?(members|seats|elected)$", "", _SPELT.get(text, text))
        text = _SPELT.get(text, text)
        if re.fullmatch(r"[1-9]\d{0,4}( yeas| votes)?", text):
            return replace(self, yeas=int(text.split()[0]), assumed=False)
        found = re.fullmatch(r"(\d{1,3}) ?(?:/ ?([1-9]\d{0,2})|%)", text)
        if not found or not _HALF <= (share := Fraction(int(found[1]), int(found[2] or 100))) <= 1:
            raise UserError(f"A majority is written as 1/2, 3/5, 2/3, 1/2 of members, or 60, and not {typed!r}.")
        # The US Senate's three fifths are of all its members.
        of_all = bool(of_members) or (self.casting_vote and share == Fraction(3, 5))
        return replace(self, share=share, of_members=of_all, yeas=None, assumed=False)


def majority_for(question: Any, *, federal: bool) -> Majority:
    """`question` has a roll call's chamber, date, kind, subject, `required` and `text`."""
    usual = Majority(assumed=True)
    if federal:
        share, is_sure = congress.majority(
            question.chamber, question.kind, question.subject, question.text, question.date.date()
        )
        usual = replace(Majority(casting_vote=question.chamber == "Senate").changed(share), assumed=not is_sure)
    try:
        return usual if pd.isna(question.required) else usual.changed(question.required)
    except UserError:
        return replace(usual, assumed=True)
