"""How well a member with no votes and no sponsorships is placed within their party, beside ridge regression on words.

    python benchmarks/placement.py us --session 114

Five folds of members are masked in turn. A linear probe from vector to DW-NOMINATE is fitted on the party's unmasked
members, and scored on its masked ones who have statements. No model sees the probe or the scores.
"""

import argparse
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV

import engine
from engine.evaluation.splits import FOLDS, draw
from engine.models import NETWORKS
from engine.pipeline import ensure
from engine.session import Session
from engine.terminal import progress_bar, show

PATTERNS = {"ridge on all words": r"[#@]?\w\w+", "ridge on hashtags": r"#\w\w+"}


def correlations(session: Session, seed: int) -> pd.DataFrame:
    members = session.directory.members.drop_duplicates("member_id").dropna(subset="nominate_dim1")
    fold = (draw(members["member_id"], seed=seed, session="mask") * FOLDS + 1e-9).astype(int).to_numpy()
    seats, score = pd.MultiIndex.from_frame(members[["member_id", "chamber"]]), members["nominate_dim1"].to_numpy()
    texts = members["member_id"].map(session.corpus.posts.groupby("member_id")["text"].agg(" ".join))
    spoke = texts.notna().to_numpy()
    words = {
        name: TfidfVectorizer(token_pattern=pattern, sublinear_tf=True, min_df=5).fit_transform(texts.fillna(""))
        for name, pattern in PATTERNS.items()
    }
    sizes = members["party"].value_counts()
    parties = {party: (members["party"] == party).to_numpy() for party in sizes.index[sizes >= 20]}

    predicted = {name: np.full(len(members), np.nan) for name in (*words, *NETWORKS)}
    for held in range(FOLDS):
        run = replace(session.run, mask=engine.Mask(members=tuple(members["member_id"][fold == held])))
        with progress_bar() as progress:
            ensure(run, ["map"], progress)
        features = words | {model: run.read("map", model).loc[seats].to_numpy(float) for model in NETWORKS}
        for name, x in features.items():
            for party in parties.values():
                known, tested = party & (fold != held) & (spoke | (name in NETWORKS)), party & (fold == held)
                probe = RidgeCV(np.logspace(-3, 3, 13)).fit(x[known], score[known])
                predicted[name][tested] = probe.predict(x[tested])
    r = {
        party: {
            name: np.corrcoef(guess[among & spoke], score[among & spoke])[0, 1] for name, guess in predicted.items()
        }
        for party, among in parties.items()
    }
    return pd.DataFrame(r).rename_axis("from").reset_index()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset")
    parser.add_argument("--session", required=True)
    parser.add_argument("--seed", type=int, default=0, help="draws the folds and the weights")
    chosen = parser.parse_args()
    show(
        correlations(engine.open_session(chosen.dataset, chosen.session, seed=chosen.seed), chosen.seed).round(3),
        csv=True,
    )
