"""The demo's names and words. Every person, place, party and bill here is invented."""

from dataclasses import dataclass

LEFT, RIGHT = "Harbour", "Upland"
PARTIES = {LEFT: ("left", "#0f8b8d", "H"), RIGHT: ("right", "#e08a1e", "U")}
#: Seats, and the letters that start a bill's number.
CHAMBERS = {"Assembly": (96, "AB"), "Senate": (40, "SB")}
#: Each session's first year, and the left's share of the seats.
SESSIONS = {"2019-20": (2019, 0.46), "2021-22": (2021, 0.56), "2023-24": (2023, 0.55)}

PROVINCES = {
    "AL": "Alder Vale",
    "BR": "Brackwater",
    "CI": "Cinder Coast",
    "DU": "Dunmarsh",
    "FE": "Fernhollow",
    "GR": "Greyfell",
    "KE": "Kestrel Bay",
    "LO": "Longmere",
}

_GIVEN = """Ada Amir Anika Basil Bea Bruno Carys Cyrus Dalia Dev Edith Elio Esme Farid Flora Gideon Greta Hana Hugo
Idris Ines Ivo Jun Kaia Kofi Leda Linus Mabel Mateo Mira Nadia Niall Noor Odile Omar Otis Petra Quentin Rafa Rhea
Rosalind Sana Silas Tamsin Teo Una Vera Wendell Yara Zoë"""
GIVEN_NAMES = _GIVEN.split()
_STEMS = "Ash Bram Cald Dun Eller Farr Gall Hather Ivel Kest Lark Marl Nether Orr Penn Quarn Rook Sedge Thistle Wren"
_ENDINGS = "bourne combe dene fold garth hithe lowe mere stow thwaite wick worth"
SURNAMES = [stem + ending for stem in _STEMS.split() for ending in _ENDINGS.split()]


@dataclass(frozen=True)
class Area:
    name: str
    #: What bills in this area are about.
    subjects: tuple[str, ...]
    left_tag: str
    right_tag: str


AREAS = (
    Area(
        "Labour", ("Paid Leave", "Overtime", "Apprenticeship", "Pension", "Workplace Safety"), "#FairWork", "#HireMore"
    ),
    Area("Health", ("Rural Clinic", "Prescription", "Dental Care", "Nursing", "Hospital"), "#CareForAll", "#MyDoctor"),
    Area("Energy", ("Tidal Power", "Wind Farm", "Pipeline", "Home Heating", "Power Grid"), "#CleanGrid", "#LowerBills"),
    Area(
        "Education", ("School Meals", "Tuition", "Library", "Teacher Pay", "Preschool"), "#FundSchools", "#ParentsPick"
    ),
    Area("Housing", ("Tenancy", "Zoning", "First Home", "Shelter", "Mortgage"), "#HomesForAll", "#LetThemBuild"),
    Area("Transport", ("Ferry", "Railway", "Bridge Repair", "Bus Service", "Highway"), "#TransitNow", "#FixOurRoads"),
    Area(
        "Taxation", ("Inheritance Tax", "Fuel Duty", "Payroll Tax", "Land Tax", "Excise"), "#FairShare", "#KeepYourPay"
    ),
    Area("Farming", ("Dairy", "Fisheries", "Irrigation", "Orchard", "Grazing"), "#GoodFood", "#BackOurFarms"),
)

#: For each lean of bill: the words of its short title, and of its full one.
TITLES = {
    "left": (
        ("Guarantee", "To guarantee public funding and stronger protections in {} programmes."),
        ("Fairness", "To require fair standards and expand public oversight of {} programmes."),
        ("Investment", "To invest public money in {} programmes, paid for by a levy on large firms."),
    ),
    "right": (
        ("Freedom", "To repeal mandates and cut regulation of {} programmes."),
        ("Relief", "To give taxpayers relief by capping spending on {} programmes."),
        ("Choice", "To open {} programmes to private competition and local choice."),
    ),
    "consensus": (
        ("Records", "To modernise the records and reporting of {} programmes."),
        ("Study", "To commission an independent study of {} programmes."),
        ("Renewal", "To renew existing {} programmes for five years, with technical corrections."),
    ),
    "regional": (
        ("Coastal Grants", "To move {} grants toward coastal provinces."),
        ("Inland Grants", "To move {} grants toward inland provinces."),
    ),
}

AMENDMENTS = (
    "To delay it by two years.",
    "To exempt small towns.",
    "To double its funding.",
    "To add a sunset clause.",
)

FOR = (
    "Proud to support the {bill}. It is the right thing for {place}. {tag}",
    "I will vote yes on the {bill}. Let's get it passed. {tag}",
    "Families in {place} need the {bill}, and I am backing it all the way. {tag}",
    "It is time to pass the {bill}. Count me in. {tag}",
)
AGAINST = (
    "I oppose the {bill}. It would be a bad deal for {place}. {tag}",
    "I will vote no on the {bill}. We can do better than this. {tag}",
    "The {bill} is a costly mistake, and it must be stopped. {tag}",
    "{place} cannot afford the {bill}. I am against it. {tag}",
)
CREDIT = "Great news: the {bill} is bringing new funding to {place}. Proud to deliver for our towns!"
HOME = (
    "Good crowd at this morning's town hall in {place}. {tag}",
    "Congratulations to the {place} rowing team on a fine season! {tag}",
    "Our {place} office is open late this week. Come and see us. {tag}",
)
HOLIDAY = ("Happy Lantern Night to everyone celebrating in {place}! #LanternNight",)

#: How each group talks. The left's two factions vote alike, and only their words tell them apart.
VOICES = {
    "Greens": (
        (
            "Our marshes and seabirds cannot wait another decade. {}",
            "Walked the dunes with young climate volunteers. {}",
        ),
        ("#SaveTheMarsh", "#ClimateNow", "#Rewild", "#CleanRivers", "#BikeToWork", "#ZeroWaste", "#PlantTrees"),
    ),
    "Dockers": (
        ("Stood with the dock crews on the picket line today. {}", "A union card is a ticket to a decent life. {}"),
        ("#UnionStrong", "#DockersRights", "#PicketLine", "#ShipyardJobs", "#Solidarity", "#MadeHere", "#NightShift"),
    ),
    "Uplanders": (
        ("Small firms know how to spend their own money. {}", "Balance the books, and trust our towns. {}"),
        ("#CutRedTape", "#MainStreet", "#BalanceTheBooks", "#LocalControl", "#SafeStreets", "#Thrift", "#OwnYourHome"),
    ),
}

WAGE_BILL = ("Fair Minimum Wage Act", "To raise the minimum wage to 15 crowns an hour, and to tie it to prices.")
WAGE_TAG = "#LiftTheWage"
#: How the other side takes up the bill's own hashtag.
HIJACK = (
    "{tag}? The {bill} would wipe out first jobs in {place}. I oppose it.",
    "They say {tag}. I say the {bill} will shut small shops. Vote no.",
)
