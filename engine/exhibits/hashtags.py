"""The exhibits of the Hashtags page, but for those of the whole corpus."""

import pandas as pd

from engine.analysis.hashtags import TONES
from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures import charts
from engine.figures.members import coloured_points
from engine.figures.style import COLOURS, GREY, looks, panelled, parties_in_order, party_looks
from engine.session import Session
from engine.studies.hashtags import AFTER, BEFORE

_LISTED = 500


def axis_name(session: Session) -> str:
    return "DW-NOMINATE" if session.hashtags.has_nominate else "the vote model's left-right axis"


def finding(session: Session) -> str:
    table = session.hashtags.correlations.dropna()
    whole, within = table[table["party"] == "All"], table.loc[table["party"] != "All", "r"]
    if whole.empty:
        return "Too few members on each side used hashtags to measure their valence."
    chambers = " and ".join(f"{row.r:.2f} in the {row.chamber} (n = {row.members})" for row in whole.itertuples())
    parties = f" Within parties it is {within.min():.2f} to {within.max():.2f}." if len(within) else ""
    return f"Hashtags agree with {axis_name(session)} at r = {chambers}.{parties}"


def valence(session: Session) -> Exhibit:
    members, settings = session.hashtags.members.dropna(subset="position"), session.run.dataset.settings
    points = members.assign(x=members["position"], y=members["valence"])
    hover = points["valence"].map("Valence {:+.2f}".format) + points["uses"].map(" over {:,} uses".format)
    panels = [
        (name, coloured_points(rows, "party", settings, hover, size=8)) for name, rows in points.groupby("chamber")
    ]
    name = axis_name(session)
    xaxis, yaxis = {"title": name[0].upper() + name[1:]}, {"title": "Hashtag valence", "range": [-1.08, 1.08]}
    figure = panelled(panels, settings, height=440, xaxis=xaxis, yaxis=yaxis)
    caption = f"Each member's mean hashtag valence, from -1 (left) to 1 (right). {finding(session)}"
    return Exhibit("valence", caption, members[[*WHO, "position", "valence", "uses"]], figure)


def correlations(session: Session) -> Exhibit:
    columns = {"chamber": ("Chamber", ""), "party": ("Party", ""), "members": ("Members", ","), "r": ("r", ".2f")}
    columns |= {"low": ("From", ".2f"), "high": ("To", ".2f")}
    caption = f"Pearson's r between hashtag valence and {axis_name(session)}, with its 95% interval."
    return Exhibit("valence-correlations", caption, session.hashtags.correlations, columns=columns)


def tags(session: Session) -> Exhibit:
    columns = {
        "tag": ("Hashtag", ""),
        "members": ("Members", ","),
        "uses": ("Posts", ","),
        "valence": ("Valence", "+.2f"),
    }
    table = session.hashtags.tags.head(_LISTED).reset_index()
    return Exhibit("hashtags", f"The {len(table)} most widely used hashtags.", table, columns=columns)


def over_time(session: Session, tag: str) -> Exhibit:
    table, settings, months = session.hashtags.over_time(tag), session.run.dataset.settings, session.hashtags.coverage
    whole = [months["month"].min() - pd.Timedelta(days=20), months["month"].max() + pd.Timedelta(days=20)]
    parties = party_looks(table["party"], settings)
    figure = charts.columns(
        table,
        "month",
        "posts",
        settings,
        xaxis={"range": whole},
        yaxis={"title": "Posts"},
        group="party",
        groups=parties,
    )
    return Exhibit("hashtag-over-time", f"Posts with {tag} in each month, by party.", table, figure)


def tones(session: Session, tag: str) -> Exhibit:
    table, settings = session.hashtags.tones(tag), session.run.dataset.settings
    posts = table.groupby("party")["posts"].transform("sum")
    table = table.assign(share=table["posts"] / posts, row=table["party"] + posts.map(" ({:,})".format))
    table = table.sort_values("party", key=lambda names: names.map(parties_in_order(names, settings).index))
    xaxis, groups = {"title": "Share of posts", "tickformat": ".0%"}, looks(TONES, (COLOURS[3], GREY, COLOURS[1]))
    figure = charts.bars(table, "row", "share", settings, xaxis=xaxis, group="tone", groups=groups)
    caption = f"The tone of each party's posts with {tag}, by TextBlob's word list. Tone is not stance."
    return Exhibit("hashtag-tone", caption, table.drop(columns="row"), figure)


def users(session: Session, tag: str) -> Exhibit:
    columns = MEMBER | {"posts": ("Posts", ","), "first": ("First use", "%Y-%m-%d")}
    table = session.hashtags.users(tag)[[*WHO, *columns]]
    return Exhibit("hashtag-users", f"The members who used {tag}.", table, columns=columns)


def uptake(session: Session, tag: str) -> Exhibit:
    columns = MEMBER | {"chance": ("Chance", ".0%")}
    caption = f"Members who have not used {tag}, by the joint model's chance that one placed like them would have."
    return Exhibit("hashtag-uptake", caption, session.hashtags.uptake(tag)[[*WHO, *columns]].head(50), columns=columns)


def sides_finding(table: pd.DataFrame) -> str:
    """From the data of `on_bill`."""
    leads = {"supporters": table[table["lead"] > 0].head(1), "opponents": table[table["lead"] < 0].tail(1)}
    told = [
        f"{row.tag} marks its {side}: {row.supporters} supporters used it, and {row.opponents} opponents."
        for side, top in leads.items()
        for row in top.itertuples()
    ]
    return " ".join(told) or "No hashtag sets its supporters apart from its opponents around this vote."


def on_bill(session: Session, vote: pd.Series, *, related: bool = True) -> Exhibit:
    """`vote` is the bill's deciding roll call in one chamber."""
    table = session.hashtags.on_bill(vote["measure"], vote["chamber"], related=related)
    shown = pd.concat([table[table["lead"] > 0].head(8), table[table["lead"] <= 0].tail(8)])
    sides = pd.concat(
        [
            shown.assign(side="Supporters", share=shown["share_of_supporters"]),
            shown.assign(side="Opponents", share=-shown["share_of_opponents"]),
        ]
    )
    reach = max(0.04, sides["share"].abs().max() if len(sides) else 0)
    step = next(step for step in (0.02, 0.05, 0.1, 0.2, 0.25, 0.5) if 2.4 * step >= reach)
    ticks = [step * n for n in range(-2, 3)]
    xaxis = {"title": "Share of each side who used it", "range": [-1.05 * reach, 1.05 * reach], "tickvals": ticks}
    xaxis["ticktext"] = [f"{abs(tick):.0%}" for tick in ticks]
    groups = looks(["Opponents", "Supporters"])
    figure = charts.bars(sides, "tag", "share", session.run.dataset.settings, xaxis=xaxis, group="side", groups=groups)
    caption = (
        f"Hashtags of the supporters and opponents of {session.directory.bills.loc[vote['measure'], 'label']} "
        f"({vote['label']}), from {BEFORE} days before the vote to {AFTER} after, "
        + ("in posts that mention the bill or share a hashtag with those that do." if related else "on any subject.")
    )
    return Exhibit("bill-hashtags", caption, table, figure)
