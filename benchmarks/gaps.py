"""Print a session's highest-scored cases for a reader to judge, and those of the paper's signal.

python benchmarks/gaps.py us --session 117           # reversals and credits, with their posts
python benchmarks/gaps.py us --session 117 --strip   # how many of those stay when posts lose their # signs
python benchmarks/gaps.py us --session 117 --paper   # votes that `vote` got right and `joint` wrong
"""

import argparse
import os
import tempfile
from pathlib import Path

import pandas as pd

import engine
from engine.analysis.gaps import AFTER, BALLOT, BEFORE
from engine.analysis.hashtags import mentions_bill
from engine.analysis.rollcall import by_surprise
from engine.dataset.storage import editing
from engine.home import home
from engine.session import Session

TOP = 40


def top_cases(session: Session) -> pd.DataFrame:
    return session.gaps.cases(dismissed=True).query("kind != 'procedural'").head(TOP)


def without_signs(dataset: str, label: str) -> pd.DataFrame:
    """The cases of a scratch copy of the dataset in which no post has a #."""
    source, own_home = engine.open_dataset(dataset).manifest, home()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WORDDEED_HOME"] = scratch
        Path(scratch, "encoders").symlink_to(own_home / "encoders")
        with editing(dataset) as copy:
            copy.settings = source.settings
            for table, parts in source.parts.items():
                for part in parts:
                    rows = source.read(table, [part])
                    if table == "statements":
                        rows["text"] = rows["text"].str.replace("#", "")
                    copy.write(table, part, rows)
        return engine.open_session(dataset, label).gaps.cases()


def paper_signal(session: Session) -> None:
    """From the widest difference between the models, each with every post of the member's that may be on the bill."""
    ballots, directory, posts = session.deciding_ballots, session.directory, session.corpus.posts
    right = {model: by_surprise(ballots, model)["as_predicted"].sort_index() for model in ("vote", "joint")}
    votes = ballots[right["vote"] & ~right["joint"]].merge(directory.rollcalls.query("subject == 'bill'"))
    votes = votes[votes["member_id"].isin(posts["member_id"])]
    print(f"{len(votes)} votes by members who have posts")
    for vote in votes.assign(apart=(votes["p_vote"] - votes["p_joint"]).abs()).nlargest(TOP, "apart").itertuples():
        bill, own = directory.bills.loc[vote.bill], posts[posts["member_id"] == vote.member_id]
        own = own[(own["time"].dt.normalize() - vote.date).dt.days.between(-BEFORE, AFTER)]
        found = own[mentions_bill(own["text"], bill["number"], bill["name"], directory.bills["name"])]
        found = pd.concat([found, session.gaps.posts(vote.member_id, vote.bill)]).drop_duplicates("time")
        print(f"\n{directory.member(vote.member_id)['label']}: {vote.vote} on {bill['label']}, {vote.date:%Y-%m-%d}")
        for post in found.itertuples():
            print(f"    {post.time:%Y-%m-%d}: {' '.join(post.text.split())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset")
    parser.add_argument("--session", required=True)
    parser.add_argument("--strip", action="store_true")
    parser.add_argument("--paper", action="store_true")
    options = parser.parse_args()
    session = engine.open_session(options.dataset, options.session)
    if options.paper:
        paper_signal(session)
    elif options.strip:
        top = top_cases(session)[[*BALLOT, "kind"]]
        print(f"{len(top.merge(without_signs(options.dataset, options.session)))} of {len(top)} are still listed")
    else:
        for number, case in enumerate(top_cases(session).itertuples(), start=1):
            print(
                f"\n{number}. {case.score} {case.kind}: {case.label}, {case.vote} on {case.title}, {case.date:%Y-%m-%d}"
            )
            print(*(" ".join(post.split()) for post in case.evidence.split(" | ")), case.notes, sep="\n    ")


if __name__ == "__main__":
    main()
