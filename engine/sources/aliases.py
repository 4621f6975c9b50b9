"""Other names for the plain tables' columns, as archives, exports and people have them."""

import pandas as pd

_MEMBER = ("bioguide_id", "bioguide", "legislator_id", "member")
_OF_ANY = {"member_id": _MEMBER, "roll": ("roll_call", "roll_number", "roll_call_number"), "bill": ("bill_number",)}
_HANDLE = ("user_screen_name", "screen_name", "username", "twitter_username", "twitter_handle", "user")
#: The names that tweets' times go by. Twitter gives them in UTC.
UTC_TIMES = ("created_at", "timestamp", "datetime")
_OF_ONE = {
    "accounts": {"handle": _HANDLE, "user_id": ("twitter_id",)},
    "statements": {
        "handle": _HANDLE,
        "user_id": ("author_id",),
        "time": (*UTC_TIMES, "date"),
        "text": ("full_text", "tweet", "tweet_text", "content"),
        "url": ("link", "tweet_url", "permalink"),
        "tweet_id": ("status_id", "id_str", "id"),
        "retweeted": ("retweeted_status_id", "is_retweet"),
    },
}
EVERY = {name for each in (_OF_ANY, *_OF_ONE.values()) for column, others in each.items() for name in (column, *others)}


def renamed(table: str, grid: pd.DataFrame) -> pd.DataFrame:
    """Each column that the grid lacks is taken from the first of its other names that the grid has."""
    wanted = _OF_ONE.get(table, {}) | _OF_ANY
    found = {
        next((name for name in others if name in grid), None): column
        for column, others in wanted.items()
        if column not in grid
    }
    return grid.rename(columns=found)
