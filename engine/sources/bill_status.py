"""GovInfo's bill status, in the schema of until December 2022 and in version 3.0."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd
from lxml import etree

from engine import congress
from engine.dataset.merge import Batch
from engine.dataset.schema import ROLLCALL_KEY, TABLES
from engine.dataset.storage import Manifest
from engine.errors import UserError
from engine.sources.files import Source, reading, shaped_as
from engine.sources.intake import Intake

Row = dict[str, str | None]


class Reader:
    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.labels: dict[str, list[str]] = defaultdict(list)
        self._parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)

    def add(self, source: Source) -> bool:
        """Whether it is a bill's status."""
        with reading(source.label):
            root = etree.fromstring(source.content(), self._parser)
        if root.tag != "billStatus":
            return False
        if root.getroottree().docinfo.doctype:
            raise UserError(f"{source.label} declares a document type or entities, as GovInfo's files never do.")
        self.intake.is_of_congress("govinfo", source.label)
        with shaped_as("GovInfo's bill status", source.label):
            for table, row in _rows(root.find("bill")):
                self.rows[table].append(row)
                self.labels[table].append(source.label)
        return True

    def batches(self) -> Iterator[Batch]:
        """Rows are indexed by their file, which is then what a message names."""
        for table, rows in self.rows.items():
            yield self.intake.read(
                table, pd.DataFrame(rows, pd.Index(self.labels[table], name="file"), dtype="str"), ""
            )


def amendments(manifest: Manifest, sessions: set[str]) -> Batch:
    """Who offered what each roll call was on, for the roll calls that the dataset has by now."""
    sessions &= set(manifest.parts["offers"])
    rollcalls = manifest.read("rollcalls", sorted(sessions))
    years = [
        congress.series(int(session), day) for session, day in zip(rollcalls["session"], rollcalls["date"], strict=True)
    ]
    numbered = rollcalls[[*ROLLCALL_KEY, "official_number"]].assign(year=pd.array(years, "Int64"))
    return "amendments", numbered.merge(manifest.read("offers", sorted(sessions)))[TABLES["amendments"].names]


def _rows(bill: etree._Element) -> Iterator[tuple[str, Row]]:
    session = str(int(_text(bill, "congress") or ""))
    key: Row = {
        "session": session,
        "bill": f"{_required(bill, 'billType', 'type')}{_required(bill, 'billNumber', 'number')}",
    }
    titles = {_text(item, "titleType"): _text(item, "title") for item in reversed(bill.findall("titles/item"))}
    official, shown = titles.get("Official Title as Introduced") or _text(bill, "title"), _text(bill, "title")
    summaries = [
        {"date": (_text(item, "actionDate", "updateDate") or "")[:10], "text": _without_markup(text)}
        for item in bill.xpath("summaries/billSummaries/item | summaries/summary")
        if (text := _text(item, "text", "cdata/text"))
    ]
    # Of one day's summaries, the last is of the latest version.
    dated = {summary["date"]: summary["text"] for summary in summaries if summary["date"]}
    about = {"title": official, "short_title": shown if shown != official else None}
    about |= {"summary": dated[max(dated)], "summary_date": max(dated)} if dated else {}
    yield (
        "bills",
        key | about | {"policy_area": _text(bill, "policyArea/name"), "introduced": _text(bill, "introducedDate")},
    )
    yield from (("summaries", key | {"date": day, "text": text}) for day, text in dated.items())
    for title in dict.fromkeys(filter(None, (_text(item, "title") for item in bill.iterfind("titles/item")))):
        yield "titles", key | {"title": title}

    for role in ("sponsor", "cosponsor"):
        for item in bill.iterfind(f"{role}s/item"):
            if member := _text(item, "bioguideId"):
                signed = _text(item, "sponsorshipDate") or _text(bill, "introducedDate")
                dates = {"date": signed, "withdrawn": _text(item, "sponsorshipWithdrawnDate")}
                yield "sponsors", key | {"member_id": member, "role": role} | dates
    for amendment in bill.iterfind("amendments/amendment"):
        yield from (("offers", {"session": session} | row) for row in _offers(amendment, int(session)))


def _offers(amendment: etree._Element, session: int) -> Iterator[Row]:
    """The House rewrites an amendment's purpose after the vote, as "sought to" if it failed, so that is never read."""
    member, votes = _text(amendment, "sponsors/item/bioguideId"), {}
    for vote in amendment.iterfind("actions/actions/item/recordedVotes/recordedVote") if member else []:
        chamber, year = (
            _required(vote, "chamber"),
            congress.first_year(session) + int(_required(vote, "sessionNumber")) - 1,
        )
        purpose = _text(amendment, "description") if chamber == "House" else _text(amendment, "purpose", "description")
        cited: Row = {"chamber": chamber, "year": str(year), "official_number": _required(vote, "rollNumber")}
        votes[tuple(cited.values())] = cited | {"member_id": member, "purpose": purpose}
    yield from votes.values()


def _text(element: etree._Element, *paths: str) -> str | None:
    """The first of these direct paths that has any."""
    return next((text for path in paths if (text := (element.findtext(path) or "").strip())), None)


def _required(element: etree._Element, *paths: str) -> str:
    if (text := _text(element, *paths)) is None:
        raise KeyError(paths[-1])
    return text


def _without_markup(summary: str) -> str:
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", summary)).split())
