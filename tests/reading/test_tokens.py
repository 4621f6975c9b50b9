import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from engine.reading.tokens import Tokens


def test_a_phrase_is_found_however_it_is_run_together_and_never_across_a_stop():
    texts = ["#FairPayNow!", "fairpaynow", "Fair pay, now", "fair. Pay now", "unfair pay now", "fair pay", "now"]
    found = Tokens.of(pd.Series(texts)).find(["fairpaynow"])
    assert sorted(found["passage"]) == [0, 1, 2]


words = st.lists(st.sampled_from(["aa", "bb", "aabb", "cc"]), max_size=6)


@given(st.lists(words, min_size=1, max_size=4), st.lists(words.filter(bool).map("".join), max_size=4))
def test_it_finds_what_a_plain_search_finds(passages, keys):
    found = Tokens.of(pd.Series([" ".join(passage) for passage in passages], dtype="str")).find(keys)
    expected = [
        (number, "".join(passage[start:end]))
        for number, passage in enumerate(passages)
        for start in range(len(passage))
        for end in range(start + 1, len(passage) + 1)
        if "".join(passage[start:end]) in keys
    ]
    assert sorted(zip(found["passage"], found["key"], strict=True)) == sorted(expected)
