import pandas as pd
import pytest

from engine.reading.passages import passages, surname, without_quotations


@pytest.mark.parametrize(
    ("text", "kept", "dropped"),
    [
        ('The mayor says "we must pass this bill now". I disagree.', "I disagree", "must pass"),
        ("“I will vote for this bill,” said Rep. Okafor. “It is long overdue here.”", "long overdue", None),
        (
            "“I back it in full,” said Okafor. “We all oppose it,” said Jo Li, a grocer.",
            "I back",
            "oppose",
        ),
        ("Okafor released the following statement:\n\n“I voted against the bill today.”", "voted against", None),
        ("“This is good for us,” Okafor said.\nJo Li, a grocer: “We all oppose this bill.”", "good for us", "oppose"),
        ("“We are for it, all of us,” said Jo Li. “Pass the bill this week,” she added.", "said Jo Li", "Pass the"),
        ("“We are for it, all of us,” said Jo Li, who met Rep. Okafor today.", "said Jo Li", "for it"),
        ('I oppose the "Clean Rivers and Lakes Act" today', "Clean Rivers and Lakes Act", None),
        ("From my inbox: “I support the bill and so should y", "From my inbox", "support"),
    ],
)
def test_only_the_authors_quotations_stay(text, kept, dropped):
    own = without_quotations(text, "Okafor")
    assert kept in own and (dropped is None or dropped not in own)


def test_a_long_statement_is_cut_between_sentences_and_a_tweet_is_not():
    sentence = "Rep. Okafor spoke on H.R. 12 in the U.S. House at some length this morning. "
    cut = passages(pd.DataFrame({"text": ["One. Two.", sentence * 12], "surname": "Okafor"}))
    assert cut["text"][0] == "One. Two." and list(cut["post"]) == [0, 1, 1, 1]
    assert set(cut["text"][1:]) == {(sentence * 4).strip()}


@pytest.mark.parametrize("name", ["Ada Okafor", "Ada B. Okafor, Jr.", "OKAFOR, Ada", "Ada Okafor III"])
def test_surnames(name):
    assert surname(name).title() == "Okafor"
