"""The places that LegiScan covers, each with its capital's time zone."""

_BY_ZONE = {
    "America/New_York": (
        "CT Connecticut, DE Delaware, FL Florida, GA Georgia, IN Indiana, KY Kentucky, ME Maine, MD Maryland, "
        "MA Massachusetts, MI Michigan, NH New Hampshire, NJ New Jersey, NY New York, NC North Carolina, OH Ohio, "
        "PA Pennsylvania, RI Rhode Island, SC South Carolina, VT Vermont, VA Virginia, WV West Virginia, "
        "DC District of Columbia, US US Congress (LegiScan)"
    ),
    "America/Chicago": (
        "AL Alabama, AR Arkansas, IL Illinois, IA Iowa, KS Kansas, LA Louisiana, MN Minnesota, MS Mississippi, "
        "MO Missouri, NE Nebraska, ND North Dakota, OK Oklahoma, SD South Dakota, TN Tennessee, TX Texas, WI Wisconsin"
    ),
    "America/Denver": "CO Colorado, ID Idaho, MT Montana, NM New Mexico, UT Utah, WY Wyoming",
    "America/Phoenix": "AZ Arizona",
    "America/Los_Angeles": "CA California, NV Nevada, OR Oregon, WA Washington",
    "America/Juneau": "AK Alaska",
    "Pacific/Honolulu": "HI Hawaii",
    "America/Puerto_Rico": "PR Puerto Rico",
}
#: By postal code: the name and the zone.
STATES = {place[:2]: (place[3:], zone) for zone, places in _BY_ZONE.items() for place in places.split(", ")}
