import engine
from tests import parliament


def test_without_nominate_or_sides_the_model_says_where_members_stand(load, tables):
    load(tables | {"members": tables["members"].drop(columns="nominate_dim1")})
    hashtags = engine.open_session("test", "9", settings={"map_epochs": 60}).hashtags
    assert not hashtags.has_nominate and hashtags.correlations["r"].iloc[0] > 0.6
    assert hashtags.tags["valence"]["#wages"] * hashtags.tags["valence"]["#lowtax"] == -1


def test_a_bills_supporters_on_a_motion_to_table_are_its_nays(load, tables):
    posts = [{"member_id": who, "time": "2019-03-17", "text": "Pass B1 #yes"} for who in ("000", "003", "006")]
    posts += [{"member_id": who, "time": "2019-03-17", "text": "Happy #holiday"} for who in ("000", "002", "003")]
    tables = parliament.with_rows(tables, "statements", *posts)
    load(tables, "passage")
    tables["rollcalls"].loc[1, "question"] = "On Motion to Table"
    load(parliament.reversed_votes(tables, "roll == 2"), "tabled")
    passage, tabled = (engine.open_session(name, "9").hashtags for name in ("passage", "tabled"))
    assert passage.on_bill("B1").equals(tabled.on_bill("B1"))
    assert passage.on_bill("B1").set_index("tag")["supporters"]["#yes"] == 3
    assert "#holiday" in set(passage.on_bill("B1", related=False)["tag"]) - set(passage.on_bill("B1")["tag"])


def test_a_month_with_no_posts_shows_as_empty(load, tables):
    load(tables)
    months = engine.open_session("test", "9").hashtags.coverage
    assert months["posts"].tolist() == [60, 0, 0, 0, 0, 0] and months["share"].tolist() == [1, 0, 0, 0, 0, 0]


def test_those_predicted_to_take_up_a_tag_are_like_its_users(demo):
    likely = demo.hashtags.uptake("#FairShare")
    assert set(likely["party"].head(5)) == {"Harbour"} and set(likely["party"].tail(5)) == {"Upland"}
    assert not likely["member_id"].isin(demo.hashtags.users("fairshare")["member_id"]).any()
