"""Download Congresses and import them. `python -m engine.fetching` is the job that a page starts."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from engine.dataset.report import Report
from engine.dataset.storage import editing, is_stored
from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.home import write_atomically
from engine.sources.download.client import Client, Down, is_current, local_path
from engine.sources.download.plan import Parcel, congresses, plan
from engine.sources.importing import NoRows, import_files, need_own_name
from engine.sources.publishers import PUBLISHERS
from engine.store import jobs
from engine.store.jobs import Progress
from engine.store.runs import Run, runs_folder

_AT_ONCE = 4
#: After so many of its files have failed in a row, a publisher is asked for no more.
_PATIENCE = 3
_OFFLINE = (
    "None of the publishers can be reached, so this machine seems to be offline. On another, download the members, "
    "rollcalls and votes files from https://voteview.com/data, and any bill status zips from "
    "https://www.govinfo.gov/bulkdata/BILLSTATUS. Then run `worddeed import {name} FOLDER`, "
    "or upload them on the Data page."
)


@dataclass(frozen=True)
class Downloads:
    """Where a dataset's download has its job, and leaves word of how it went."""

    name: str

    @property
    def root(self) -> Path:
        return runs_folder(self.name) / "fetch"

    def start(self, sessions: str, *, statements: bool) -> None:
        need_own_name(self.name)
        self.forget()
        jobs.launch(self, "engine.fetching", self.name, sessions, str(int(statements)))

    def outcome(self) -> dict[str, list[str]] | None:
        """Of the last download that a page started."""
        with suppress(OSError, ValueError):
            return json.loads((self.root / "outcome.json").read_bytes())
        return None

    def forget(self) -> None:
        (self.root / "outcome.json").unlink(missing_ok=True)


@dataclass
class Fetched:
    #: Those that were asked for, and that the dataset now has members of.
    sessions: list[str] = field(default_factory=list)
    #: A sentence for each source that failed. What the others gave is in the dataset.
    problems: list[str] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    downloaded: int = 0


def fetch(
    name: str, sessions: str | int, *, statements: bool = False, progress: Progress = lambda done, message: None
) -> Fetched:
    """Add Congresses to the dataset `name`. A file that is here is asked for again only if it may have changed."""
    need_own_name(name)
    with jobs.holding(Downloads(name), progress) as tell:
        return _fetch(name, sessions, statements, tell)


def _fetch(name: str, sessions: str | int, statements: bool, progress: Progress) -> Fetched:
    numbers, fetched = congresses(sessions, date.today()), Fetched()
    parcels = plan(numbers, statements=statements, today=date.today())
    client, failures, lacking = Client(), Counter[str](), Counter[tuple[str, str]]()
    with closing(client.http):
        progress(0.0, "Looking for the publishers")
        wanted = _wanted(name, parcels, client, fetched)
        for number, parcel in enumerate(parcels):

            def say(share: float, message: str, number: int = number) -> None:
                progress((number + share) / len(parcels), message)

            outcomes = _download(client, parcel, [url for url in parcel.urls if url in wanted], failures, say)
            fetched.downloaded += outcomes.count("downloaded")
            lacking[parcel.publisher, parcel.may_lack] += outcomes.count("missing") * bool(parcel.may_lack)
            fetched.problems += _problems(parcel, outcomes)
            say(0.8, f"Importing {parcel.title}")
            _import(name, parcel, fetched)

    for (publisher, what), missing in (+lacking).items():
        fetched.report.note(f"Missing at {PUBLISHERS[publisher].name}: {missing:,} of the {what}.")
    dataset = Dataset(name) if is_stored(name) else None
    fetched.sessions = [label for label in map(str, numbers) if dataset and dataset.rows("members", label)]
    if dataset is None or not fetched.sessions:
        raise UserError(
            " ".join(["No Congress could be loaded.", *fetched.problems[:3]])
            if fetched.problems
            else "The publishers do not list that Congress's members yet. Try again in a few days."
        )
    for label in fetched.sessions:
        if not dataset.rows("votes", label):
            fetched.report.note(f"Congress {label} has no votes here yet. Its bills can still be forecast.")
    return fetched


def _wanted(name: str, parcels: list[Parcel], client: Client, fetched: Fetched) -> set[str]:
    """The addresses to ask for. Offline there are none, which is an error unless some files are here already."""
    wanted = {url for parcel in parcels for url in parcel.urls if not is_current(url, parcel.settled)}
    if not wanted or client.reaches_any(wanted):
        return wanted
    if not any(local_path(url).is_file() for parcel in parcels for url in parcel.urls):
        raise UserError(_OFFLINE.format(name=name))
    fetched.problems.append("This machine seems to be offline, so only what was downloaded before is here.")
    return set()


def _problems(parcel: Parcel, outcomes: list[str]) -> list[str]:
    reasons = [each for each in outcomes if each not in ("downloaded", "kept", "missing")]
    reasons += ["it has no such file"] * (0 if parcel.may_lack else outcomes.count("missing"))
    count = f" ({len(reasons)} of {len(parcel.urls)} files)" * (len(parcel.urls) > 1)
    return [f"{PUBLISHERS[parcel.publisher].name} did not give {parcel.title}{count}: {why}." for why in reasons[:1]]


def _download(
    client: Client, parcel: Parcel, urls: list[str], failures: Counter[str], say: Callable[[float, str], None]
) -> list[str]:
    """For each file its outcome, or why it failed."""

    def get(url: str) -> str:
        if failures[parcel.publisher] >= _PATIENCE:
            return "it seems to be down"
        try:
            outcome = client.get(url)
        except Down as error:
            failures[parcel.publisher] += 1
            return str(error)
        failures[parcel.publisher] = 0
        return outcome

    outcomes: list[str] = []
    say(0.0, f"Downloading {parcel.title}")
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for outcome in pool.map(get, urls):
            outcomes.append(outcome)
            say(0.8 * len(outcomes) / len(urls), f"Downloading {parcel.title}")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return outcomes


def _import(name: str, parcel: Parcel, fetched: Fetched) -> None:
    """Unless the dataset has had these very files."""
    if not (paths := [path for url in parcel.urls if (path := local_path(url)).is_file()]):
        return

    def version() -> str:
        """More accounts may name the authors of tweets that were dropped."""
        accounts = Dataset(name).manifest.parts["accounts"] if parcel.needs_accounts and is_stored(name) else {}
        return f"{content.hexdigest()[:24]} {sum(part.rows for part in accounts.values())}"

    content, key = hashlib.sha256(), f"{parcel.publisher}: {parcel.title}"
    for path in paths:
        with path.open("rb") as file:
            content.update(hashlib.file_digest(file, "sha256").digest())
    if is_stored(name) and Dataset(name).manifest.fetched.get(key) == version():
        return
    try:
        fetched.report.add(import_files(name, paths, within=parcel.within))
    except NoRows:
        return
    except UserError as error:
        fetched.problems.append(
            f"{PUBLISHERS[parcel.publisher].name} gave {parcel.title} in a form that was refused. {error}"
        )
        # The next fetch asks for it again, and the others need not wait for that.
        if faulty := next((path for path in paths if str(error).startswith(path.name)), None):
            faulty.unlink()
            _import(name, parcel, fetched)
        return
    with editing(name) as manifest:
        manifest.fetched[key] = version()


def _job(name: str, sessions: str, statements: str) -> None:
    place = Downloads(name)
    with jobs.holding(place, lambda done, message: None) as tell:
        fetched = _fetch(name, sessions, statements == "1", tell)
        run = Run.of(Dataset(name), fetched.sessions[-1])
        # Mismatches need no model, and are what a new user has come for.
        first = [(run, "gaps")] * bool(run.dataset.rows("statements", run.session) and run.can_look_back)
        jobs.start(first + run.for_pages())
        outcome = {"sessions": fetched.sessions, "problems": fetched.problems}
        write_atomically(place.root / "outcome.json", json.dumps(outcome).encode())


if __name__ == "__main__":
    _job(*sys.argv[1:])
