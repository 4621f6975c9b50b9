"""Questions to be put, each with its bill as it stood the day before."""

import re
from dataclasses import dataclass

import pandas as pd

from engine.dataset.schema import ROLLCALL_KEY, bill_id
from engine.dataset.tables import Tables
from engine.dataset.time import as_put
from engine.features.docket import bill_texts

#: On these the question is about an amendment, whose purpose is then its text.
AMENDING = ("amendment", "table_amendment")
#: Kinds that ask much the same thing. Any other is `other`.
STAGES = {
    "final": ("passage", "suspension", "concur", "conference", "override", "nomination", "treaty", "conviction"),
    "gate": ("cloture", "proceed", "previous_question", "motion"),
    "amending": AMENDING,
    "hostile": ("recommit", "table", "instruct"),
}
_STAGE = {kind: stage for stage, kinds in STAGES.items() for kind in kinds}
_CITATION = re.compile(r"\b[A-Z]\.? ?(?:(?:[A-Z]|Con|Res)\.? ?){0,2}\d+\b")


@dataclass(frozen=True)
class Agenda:
    #: session, chamber, roll, date, bill, subject, kind, question, description, required, offerer, and of its bill,
    #: title, text and introduced
    questions: pd.DataFrame
    #: item (a position in `questions`), member_id, role
    sponsors: pd.DataFrame

    def __len__(self) -> int:
        return len(self.questions)

    def take(self, items: pd.Index) -> Agenda:
        sponsors = self.sponsors.assign(item=items.get_indexer(self.sponsors["item"]))
        return Agenda(self.questions.take(items).reset_index(drop=True), sponsors[sponsors["item"] >= 0])

    def then(self, later: Agenda) -> Agenda:
        moved = later.sponsors.assign(item=later.sponsors["item"] + len(self))
        pairs = (self.questions, later.questions), (self.sponsors, moved)
        return Agenda(*(pd.concat(pair, ignore_index=True) for pair in pairs))

    def described(self) -> pd.DataFrame:
        """The questions, with each one's `stage`, `form`, main `sponsor`, `author`, and the bills that it `cites`."""
        questions, sponsors = self.questions, self.sponsors
        leads = sponsors[sponsors["role"] == "sponsor"].groupby("item")["member_id"].min().reindex(questions.index)
        return questions.assign(
            stage=questions["kind"].map(_STAGE).fillna("other"),
            form=questions["bill"].str.replace(r"[^A-Za-z].*", "", regex=True).fillna(""),
            wording=questions["question"].str.lower().fillna(questions["kind"]),
            sponsor=leads,
            author=questions["offerer"].where(questions["kind"].isin(AMENDING), questions["offerer"].fillna(leads)),
            cites=[{bill_id(cited) for cited in _CITATION.findall(text)} for text in questions["text"]],
        )


def agenda_of(visible: Tables, rollcalls: pd.DataFrame) -> Agenda:
    """In their order. One that has not been held has no `roll`."""
    columns = [*ROLLCALL_KEY, "date", "bill", "subject", "kind", "question", "description", "required"]
    offered = visible.amendments.rename(columns={"member_id": "offerer"})
    questions = rollcalls[columns].merge(offered, how="left")
    bills, sponsors = as_put(visible, questions)
    purpose = questions.pop("purpose").fillna(questions["description"]).where(questions["kind"].isin(AMENDING))
    text = purpose.fillna(bill_texts(bills, questions["description"]))
    return Agenda(questions.assign(title=bills["title"], text=text, introduced=bills["introduced"]), sponsors)
