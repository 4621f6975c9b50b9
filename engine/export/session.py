"""Every exhibit of a session, written to a folder."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from engine.analysis.rollcall import choose_rollcalls
from engine.exhibits import WHO, Exhibit, clusters, cold_start, corpus, discipline, gaps, hashtags, members
from engine.exhibits.forecast import Outlooks
from engine.exhibits.rollcall import RollCall
from engine.export import Print, bundle
from engine.home import write_atomically
from engine.models import NETWORKS
from engine.session import LAYOUTS, Session
from engine.store.jobs import Progress
from engine.store.runs import is_built


def export_session(
    session: Session,
    folder: str | Path,
    *,
    format: str = "pdf",
    columns: int = 2,
    greyscale: bool = False,
    labels: Iterable[str] = (),
    bill: str | None = None,
    tag: str | None = None,
    progress: Progress = lambda done, message: None,
) -> list[Path]:
    """Write each page's figures and tables. `bill` and `tag` are by default those that the pages open on."""
    style = Print(format.strip().lower(), columns, greyscale, tuple(map(session.directory.find_member, labels)))
    vote = None if bill is None else choose_rollcalls(session.directory, bill).iloc[-1]
    tag = tag and session.hashtags.tag(tag)
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    session.train()

    progress(0.0, "Drawing the figures")
    vote = session.featured.iloc[0] if vote is None else vote
    tag = tag or session.hashtags.featured
    exhibits = [*_of_members(session, vote), *_of_clusters(session), *_of_cold_starts(session)]
    exhibits += [*_of_words(session, vote, tag), *_of_discipline(session), *_of_gaps(session, vote)]
    written = []
    for name, content in bundle.files(exhibits, session.run, style, {"bill": vote["measure"], "tag": tag}):
        write_atomically(folder / name, content)
        written.append(folder / name)
    return written


def _of_members(session: Session, vote: pd.Series) -> Iterator[Exhibit]:
    shown = RollCall(session, vote, session.ballots(vote["chamber"], vote["roll"]), "joint")
    yield from (shown.seats(actual=False), shown.seats(actual=True), shown.chances(), shown.models(), shown.space())
    yield from (shown.accuracy(), shown.members(), members.embeddings(session, *NETWORKS))
    ahead = Outlooks(session.forecast(chamber=vote["chamber"], roll=vote["roll"]))
    yield from (ahead.whip_count(), ahead.tally(), ahead.members())
    yield from (members.session_map(session, model, layout) for model in NETWORKS for layout in LAYOUTS)


def _of_clusters(session: Session) -> Iterator[Exhibit]:
    tables = []
    for party, suffix in _suffixes(clusters.parties(session)).items():
        found = session.clusters(party)
        own = [make(found) for make in (clusters.maps, clusters.flow, clusters.movers, clusters.agreement)]
        own += [clusters.explained(found), clusters.words(found, clusters.by_cluster(found, "joint"))]
        yield from (replace(exhibit, name=exhibit.name + suffix) for exhibit in own if len(exhibit.data))
        tables.append(found.table())
    everyone = session.directory.members[WHO].merge(pd.DataFrame({"model": NETWORKS}), how="cross")
    blank = everyone.assign(cluster=None, stability=None)
    table = everyone.merge(pd.concat(tables), how="left") if tables else blank
    caption = "Each member's cluster within their party under each model. It is blank for a party too small to cut."
    yield Exhibit("clusters", caption, table)


def _of_cold_starts(session: Session) -> Iterator[Exhibit]:
    """The default sweeps, if they have been run."""
    for across in {False, session.run.session != session.run.dataset.sessions[0]}:
        if is_built((sweep := session.cold_start(across=across)).tasks):
            scores = sweep.scores()
            yield from (cold_start.curve(sweep, scores, metric) for metric in cold_start.METRICS)
            yield cold_start.means(sweep, scores)


def _of_words(session: Session, vote: pd.Series, tag: str | None) -> Iterator[Exhibit]:
    yield from dict([*corpus.of_statements(session), *corpus.of_legislation(session)]).values()
    if len(session.corpus.posts):
        yield from corpus.coverage(session).values()
    if tag:
        own = [make(session, tag) for make in (hashtags.over_time, hashtags.tones, hashtags.users, hashtags.uptake)]
        own += [hashtags.valence(session), hashtags.correlations(session), hashtags.tags(session)]
        yield from (exhibit for exhibit in [*own, hashtags.on_bill(session, vote)] if len(exhibit.data))


def _of_discipline(session: Session) -> Iterator[Exhibit]:
    loyalty = discipline.Loyalty(session)
    if len(loyalty.deviations):
        own = [loyalty.cohesion(), loyalty.spread(), loyalty.members(), loyalty.areas()]
        yield from (exhibit for exhibit in own if len(exhibit.data))
    for chamber, suffix in _suffixes(session.directory.chambers).items():
        if len(session.discipline.network(chamber)[1]):
            for make in (discipline.network, discipline.ties, discipline.bridges, discipline.communities):
                exhibit = make(session, chamber)
                yield replace(exhibit, name=exhibit.name + suffix)


def _of_gaps(session: Session, vote: pd.Series) -> Iterator[Exhibit]:
    """Dismissed cases and links are among them, marked."""
    yield from (gaps.case_list(session.gaps.cases(dismissed=True)), gaps.hashtag_links(session), gaps.links(session))
    if len(session.gaps.said()):
        yield from (gaps.rates(session, by) for by in gaps.GROUP_NAMES)
    if len(session.gaps.said(vote["measure"])):
        yield gaps.said_against_voted(session, vote["measure"])
    cases = pd.concat([session.gaps.cases(bill=vote["measure"]), session.gaps.cases()])
    if len(cases):
        case = gaps.Case(session, cases.iloc[0])
        yield from (exhibit for exhibit in (case.timeline(), case.drivers()) if len(exhibit.data))


def _suffixes(names: Iterable[str]) -> dict[str, str]:
    """An ending for each name's files, with nothing in it that a path could misread, and no two alike."""
    suffixes: dict[str, str] = {}
    for name in names:
        suffix = "-" + re.sub(r"\W+", "-", name.lower()).strip("-")[:40]
        suffixes[name] = f"{suffix}_{len(suffixes) + 1}" if suffix in suffixes.values() else suffix
    return suffixes
