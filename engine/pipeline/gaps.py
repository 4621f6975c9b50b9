"""The gaps stage: posts linked to bills, read for their stance, and set beside their authors' deciding votes."""

from pathlib import Path

from engine.analysis.gaps.cases import scored
from engine.analysis.gaps.deeds import deeds
from engine.analysis.gaps.doubts import find_doubts
from engine.analysis.gaps.words import beside_votes
from engine.features.encoder import Encoder
from engine.reading.entailment import Entailment
from engine.reading.links import link
from engine.reading.stances import read_stances
from engine.reading.summary import hashtag_links, link_counts
from engine.reading.talk import Talk
from engine.store.jobs import Progress
from engine.store.runs import Run


def build(run: Run, folder: Path, progress: Progress) -> None:
    progress(0.0, "Reading statements for bills")
    tables = run.tables(statements=True)
    talk = Talk.of(tables)
    mentions, terms = link(
        talk, Encoder(run.settings), lambda done: progress(0.2 + 0.6 * done, "Linking posts to bills")
    )
    link_counts(talk, mentions).to_parquet(folder / "links.parquet")
    hashtag_links(talk, mentions).to_parquet(folder / "hashtags.parquet")

    progress(0.8, "Reading each post's stance")
    name, votes = run.settings.stance_reader, deeds(tables)
    posts = beside_votes(read_stances(talk, mentions), votes, Entailment(name) if name else None)
    scored(posts, find_doubts(posts, votes, terms, tables)).to_parquet(folder / "posts.parquet")
