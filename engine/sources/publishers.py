"""Who publishes what, on what terms, and how to cite them."""

from typing import NamedTuple


class Publisher(NamedTuple):
    name: str
    #: None where that differs by Congress.
    gives: str | None
    terms: str
    citation: str


_TWEETS = "For your own research. X's terms restrict passing on tweets' text."
PUBLISHERS = {
    "voteview": Publisher(
        "Voteview",
        "Members, roll calls and votes",
        "Free to use. Voteview asks to be cited.",
        "Lewis, Jeffrey B., Keith Poole, Howard Rosenthal, Adam Boche, Aaron Rudkin and Luke Sonnet. "
        "Voteview: Congressional Roll-Call Votes Database. https://voteview.com",
    ),
    "govinfo": Publisher(
        "GovInfo",
        "Bills, sponsors, summaries and amendments",
        "Public domain.",
        "US Government Publishing Office and Library of Congress. Bill Status bulk data. "
        "https://www.govinfo.gov/bulkdata/BILLSTATUS",
    ),
    "roster": Publisher(
        "The @unitedstates project",
        "Today's members",
        "CC0.",
        "The @unitedstates project. congress-legislators. https://github.com/unitedstates/congress-legislators",
    ),
    "congress_twitter": Publisher(
        "congress_twitter",
        "Tweets to August 2015 (205 MB unpacked)",
        _TWEETS,
        "datahoarder. congress_twitter. https://github.com/datahoarder/congress_twitter",
    ),
    "mou": Publisher(
        "Mou et al.",
        None,
        _TWEETS,
        "Mou, Xinyi, et al. 2021. Align Voting Behavior with Public Statements for Legislator Representation "
        "Learning. Proceedings of ACL-IJCNLP.",
    ),
    "congresstweets": Publisher(
        "congresstweets",
        None,
        f"MIT. {_TWEETS}",
        "Litel, Alex. Tweets of Congress. https://github.com/alexlitel/congresstweets",
    ),
    "press": Publisher(
        "congress-press",
        "Press releases after July 2023",
        "MIT.",
        "Willis, Derek. congress-press. https://github.com/dwillis/congress-press",
    ),
    "legiscan": Publisher(
        "LegiScan",
        "A state's session",
        "CC BY 4.0. LegiScan must be credited.",
        "LegiScan LLC. LegiScan Datasets. https://legiscan.com/datasets",
    ),
}
