"""What was public by the day before a vote, as numbers about each bench and each member."""

#: The groups of its inputs. A feature's name starts with one of these.
REASONS = {
    "question": "The kind of question",
    "control": "Who holds the chamber",
    "author": "Who sponsors or offers it",
    "sponsor": "Who has signed the bill",
    "earlier": "Earlier votes on the bill",
    "elsewhere": "Votes in committee or the other chamber",
    "similar": "Its text, and bills like it",
    "record": "The member's own record",
    "posts": "Posts about the bill",
    "joint": "The joint model",
}
#: How many similar past bills are kept for each question.
SIMILAR = 5
SIMILAR_COLUMNS = ["session", "roll", "date", "bill", "kind", "text"]
