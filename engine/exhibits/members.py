"""The exhibits of the Legislators page, and a member's path through the sessions."""

import pandas as pd

from engine.analysis.names import with_own_names
from engine.exhibits import WHO, Exhibit
from engine.figures.members import COLOURINGS, member_map, path_map
from engine.figures.style import MODEL_NAMES
from engine.session import Session


def colourings(session: Session) -> dict[str, str]:
    """The columns that this session's members can be coloured by, and their names."""
    directory = session.directory
    usual = {column: name for column, name in COLOURINGS.items() if directory.members[column].notna().any()}
    return usual | directory.attributes


def session_map(
    session: Session, model: str, layout: str = "pca", *, colour: str = "party", member: pd.Series | None = None
) -> Exhibit:
    members, chosen = session.map(model, layout), None
    if member is not None:
        chosen = members[(members["member_id"] == member["member_id"]) & (members["chamber"] == member["chamber"])]
    figure = member_map(members, session.run.dataset.settings, colour=colour, chosen=chosen, lean=session.has_sides)
    caption = f"Members placed by {MODEL_NAMES[model].lower()}, projected by {layout.upper()}."
    return Exhibit(f"map-{model}-{layout}", caption, with_own_names(members.drop(columns="label")), figure)


def embeddings(session: Session, *models: str) -> Exhibit:
    who = session.directory.members[WHO]
    tables = [who.assign(model=model).join(session.embeddings(model), on=["member_id", "chamber"]) for model in models]
    return Exhibit("embeddings", "Each member's vector under each model.", pd.concat(tables, ignore_index=True))


def topics(session: Session, member: pd.Series, most: int) -> Exhibit:
    columns = {"topic": ("Topic", ""), "statements": ("Own uses", ","), "members": ("Members using it", ",")}
    caption = f"The hashtags or key phrases that {member['label']} used most."
    return Exhibit("topics", caption, session.topics(member["member_id"]).head(most), columns=columns)


def path(session: Session, member_id: str, model: str) -> Exhibit:
    member, places = session.directory.member(member_id), session.paths(model)
    own = places[places["member_id"] == member_id].assign(label=member["label"], icpsr=member["icpsr"])
    figure = path_map(session.map(model), own, session.run.dataset.settings, lean=session.has_sides)
    caption = (
        f"{member['label']} in each mapped session, placed by {MODEL_NAMES[model].lower()}. Each session's map is "
        "aligned to the next on the members who sat in both, so a move is relative to theirs."
    )
    return Exhibit("path", caption, own, figure)
