"""One search over a session's members and bills."""

from dataclasses import dataclass

import pandas as pd

from engine.analysis.names import Directory, joined
from engine.dataset.schema import bill_id


@dataclass(frozen=True)
class SearchIndex:
    directory: Directory
    member_text: pd.Series
    #: A bill's number and titles.
    bill_names: pd.Series
    #: Those, and the descriptions of all its roll calls.
    bill_text: pd.Series

    @classmethod
    def of(cls, directory: Directory) -> SearchIndex:
        members, bills = directory.members, directory.bills
        described = directory.rollcalls.dropna(subset="description").drop_duplicates(["measure", "description"])
        descriptions = joined(described, "measure", "description").reindex(bills.index)
        names = _joined(bills["number"], bills["name"], bills["short_title"], bills["title"], bills["titles"])
        people = _joined(members["name"], members["state"], members["party"], members["member_id"])
        return cls(directory, _folded(people), _folded(names), _folded(_joined(names, descriptions)))

    def members(self, query: str) -> pd.DataFrame:
        """Those with a word that starts with each word typed. Surnames come first."""
        words = _words(query)
        found = self.directory.members[_has_all(self.member_text, words)].drop_duplicates("member_id")
        by_surname = _folded(found["name"]).str.endswith(f" {words[-1]} " if words else "")
        return found.assign(rank=~by_surname).sort_values(["rank", "name"]).drop(columns="rank")

    def bills(self, query: str) -> pd.DataFrame:
        """The bill with that number, then those that had a roll call, and within each the closer matches."""
        words, bills = _words(query), self.directory.bills
        numbered = pd.Series(bills.index == bill_id(query), index=bills.index)
        found = bills.assign(
            numbered=numbered,
            voted=bills["rollcalls"] > 0,
            phrase=self.bill_names.str.contains(" " + " ".join(words), regex=False),
            titled=_has_all(self.bill_names, words),
            brevity=-bills["name"].str.len(),
        )[numbered | _has_all(self.bill_text, words)]
        ranks = ["numbered", "voted", "phrase", "titled", "brevity"]
        return found.sort_values(ranks, ascending=False, kind="stable").drop(columns=ranks)


def _joined(*columns: pd.Series) -> pd.Series:
    return sum((" " + column.astype("str").fillna("") for column in columns[1:]), start=columns[0].astype("str"))


def _folded(texts: pd.Series) -> pd.Series:
    """Lower case words between single spaces, without accents, so that `velazquez` finds Velázquez."""
    plain = texts.str.normalize("NFKD").str.replace(r"[\p{Mn}.'\x{2019}]", "", regex=True).str.lower()
    return " " + plain.str.replace(r"[^\pL\pN]+", " ", regex=True).str.strip() + " "


def _words(query: str) -> list[str]:
    return _folded(pd.Series([query[:200]], dtype="str")).iloc[0].split()


def _has_all(texts: pd.Series, words: list[str]) -> pd.Series:
    found = pd.Series(bool(words), index=texts.index)
    for word in words:
        found &= texts.str.contains(f" {word}", regex=False)
    return found
