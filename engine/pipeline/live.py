"""A built forecast, loaded so that it can be asked about a vote that was never held, or held otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import pandas as pd

from engine.analysis.what_if import WhatIf
from engine.features.forecast.agenda import Agenda, agenda_of
from engine.features.forecast.block import blocks
from engine.features.forecast.sheets import Sheets
from engine.models import files
from engine.models.forecast import Outlook
from engine.models.forecast.forecaster import Forecaster
from engine.models.forecast.outlook import outlook
from engine.pipeline import foresight
from engine.store.runs import Run

#: A draft is taken to have waited about as long as most bills do.
_WAIT = pd.Timedelta(days=60)
_UNSPONSORED = ("nomination", "treaty", "conviction")


class Live:
    def __init__(self, run: Run) -> None:
        folder, about = run.folder("forecast"), run.about("forecast")
        self._visible = foresight.public(run.dataset, run.session)
        self._ledger = foresight.ledger_of(run.dataset, run.session, self._visible)
        joint = files.load(path).predict if (path := folder / "joint.safetensors").exists() else None
        self._sheets = Sheets(self._ledger, run.read("forecast", "said"), joint)
        self._day, self._fits = pd.Timestamp(about["day"]), about["fits"]
        self._model = cache(lambda day: Forecaster.load(folder / f"forecast-{day}.safetensors"))

    def ask(self, bill: str | None, chamber: str, roll: int | None, changes: WhatIf) -> Outlook:
        """A roll call is forecast on its own day, and any other question on the day after the session's last record."""
        agenda = self._changed(self._put(bill, chamber, roll), changes)
        day = f"{agenda.questions['date'].item():%Y-%m-%d}"
        model = self._model(max(fit for fit in self._fits if fit <= day))
        found = outlook(model, self._ledger, next(self._sheets.of(agenda)), dict(changes.pins))
        found.questions["precedents"] = self._alike(agenda.questions.iloc[0]).sum()
        return found

    def _put(self, bill: str | None, chamber: str, roll: int | None) -> Agenda:
        rollcalls = self._visible.rollcalls
        if roll is not None:
            return agenda_of(self._visible, rollcalls[(rollcalls["chamber"] == chamber) & (rollcalls["roll"] == roll)])
        asked = foresight.unheld(self._visible, chamber, self._day)
        # A bill with no title is known by the description of its last vote.
        earlier = rollcalls[(rollcalls["bill"] == bill) & ~rollcalls["kind"].str.contains("amendment")].tail(1)
        known = {name: earlier[name].item() for name in ("description", "subject") if len(earlier)}
        known["kind"] = known["subject"] if known.get("subject") in ("nomination", "treaty") else "passage"
        asked = asked.assign(bill=bill, **known).astype(rollcalls.dtypes)
        return agenda_of(self._visible, asked.assign(question=self._usual(asked.iloc[0], "question")))

    def _changed(self, agenda: Agenda, changes: WhatIf) -> Agenda:
        asked, sponsors = agenda.questions.copy(), agenda.sponsors
        if changes.question not in (None, asked["kind"].item()):
            asked = asked.assign(kind=changes.question, required=None, offerer=None).astype(asked.dtypes)
            asked["question"] = self._usual(asked.iloc[0], "question")
        if changes.text:
            asked = asked.assign(text=changes.text, title=changes.title, description=None).astype(asked.dtypes)
        if is_new := changes.as_new or (asked["bill"].isna().item() and asked["roll"].isna().item()):
            # Letters with no number match no earlier vote.
            like = asked.iloc[0].copy()
            like["kind"] = "passage"
            asked, sponsors = (
                asked.assign(bill=self._usual(like, "form"), introduced=asked["date"] - _WAIT),
                sponsors[:0],
            )
        if changes.offerer:
            asked["offerer"] = changes.offerer
        agenda = Agenda(asked.astype(agenda.questions.dtypes), sponsors)
        if changes.cosponsors is not None:
            agenda = _signed(agenda, "cosponsor", changes.cosponsors)
        needs_one = is_new and asked["kind"].item() not in _UNSPONSORED
        sponsor = changes.sponsor or (self._typical_sponsor(agenda) if needs_one else None)
        return _signed(agenda, "sponsor", [sponsor]) if sponsor else agenda

    def _typical_sponsor(self, agenda: Agenda) -> str | None:
        """Of the cosponsors' party or else the majority, the member whose earlier bills drew middling support.

        Where every bill has a sponsor, the model would take one with none for an amendment, and have it fail.
        """
        _, block = next(blocks(self._ledger, agenda))
        sides = block.by_bench(block.signed[:, block.columns])[0].astype(float)
        sides[block.majority[0]] += 0.5
        party = block.seats["member_id"][block.sitting[0] & (block.bench[0] == sides.argmax())]
        past = block.past.assign(support=block.ledger.yea[block.rows].sum(axis=1))[block.earlier[0]]
        past = past[(past["stage"] == "final") & past["sponsor"].isin(party)]
        support = past.groupby("sponsor")["support"].mean().sort_values(kind="stable")
        return support.index[len(support) // 2] if len(support) else None

    def _usual(self, asked: pd.Series, column: str) -> pd.Series:
        """The commonest value on the chamber's earlier questions of this kind, less those on rules for debate."""
        rolls = self._ledger.rolls
        return rolls.loc[self._alike(asked) & ~rolls["cites"].astype(bool), column].mode().astype("str").reindex([0])

    def _alike(self, asked: pd.Series) -> pd.Series:
        rolls = self._ledger.rolls
        same = (rolls["chamber"] == asked["chamber"]) & (rolls["kind"] == asked["kind"])
        return same & (rolls["date"] < asked["date"])


def _signed(agenda: Agenda, role: str, members: Sequence[str]) -> Agenda:
    """With these members in place of those who had the role."""
    kept = agenda.sponsors[agenda.sponsors["role"] != role]
    added = pd.DataFrame({"item": 0, "member_id": list(members), "role": role}).astype(kept.dtypes)
    return replace(agenda, sponsors=pd.concat([kept, added], ignore_index=True))
