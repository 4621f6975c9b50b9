"""The English in which members back a bill or oppose it, as patterns.

They match text in lower case, with single spaces and `.` or `?` after each sentence. `§` stands for the bill, `¶` for
words such as "this bill", and `¤` for any other bill.
"""


def _any(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


BILL = _any("bill legislation act law package measure resolution proposal")
NOT = _any(r"not(?!_only) never \w+n't cant wont cannot refused? unable no_longer no_way")
GLAD = _any(
    r"""proud pleased glad happy thrilled excited exciting delighted grateful thankful applaud\w* celebrat\w+ secured
    (?:good|great|big|welcome|fantastic|wonderful|huge)_(?:news|win) (?:great|good)_to_see
    help_is_(?:on_the_way|here)"""
)
MONEY = _any(r"\$ fund(?:s|ing|ed) grants? millions? billions? invest\w* relief awarded money dollars projects?")
HEDGE = _any("if unless until whether but however although though while despite yet wish instead make_sure ensure")
#: What follows these in a sentence is someone else's view.
REPORTED = (
    r"(?<!\bi )(?<!\bto )\b(?:says?|said|claims?|claimed|insists?|argues?|thinks?|believes?|tells? us|plans? to)\b"
)
#: Words that tell of a rival text, or of one part of the bill.
PARTIAL = _any(r"amendments? amends? amdts? amndm?n?ts? motion substitute alternative version originals?(?!_co)")

GOOD = _any(
    r"""good great historic landmark common_?sense vital crucial critical important essential much_needed excellent
    life_?saving life_?line game_?chang\w+ win victory right_(?:thing|step|way) step_forward long_overdue
    terrific"""
)
_UGLY = _any(
    r"""bad terrible horrible awful disastrous dangerous reckless radical extreme harmful wrong_?headed irresponsible
    wasteful bloated flawed misguided so_called unfair sham shameful outrageous disgraceful socialist job_killing
    cruel misnamed costly"""
)
_EVIL = _any(
    r"""worse worst wrong disaster unconstitutional scam disgrace mistake gimmick attack assault travesty boondoggle
    giveaway bailout wish_?list pork trojan_horse unacceptable power_grab slush_fund waste partisan"""
)
BAD = f"(?:{_UGLY}|{_EVIL})"
HARMS = _any(
    r"""hurts? harms? destroys? undermines? guts? threatens? weakens? jeopardi[sz]es? devastates? wipes?_out
    fails?_to does_nothing falls_short goes_too_far (?:cost|kill)s?(?:_\S+){0,5}?_jobs raises?_taxes bankrupts?
    cripples? endangers?"""
)
_HELPS = _any(
    r"helps? helping protects? strengthens? boosts? delivers? delivering bringing improves? creates?(?:_\S+){0,3}?_jobs"
)

_ASIDE = _any(
    r"""just only not_only today tonight yesterday earlier now also again still
    \w*(?<!original)(?<!initial)(?<!previous)(?<!near)ly will shall am are was were be been have has do did must
    can could so very why that 's remain stand rise continue_to
    (?:proud|pleased|happy|glad|honou?red|excited|thrilled|delighted|plan|intend|going|ready|have|had|unable|refuse)_to
    look(?:ing)?_forward_to join(?:ed|ing)?(?:_\S+){1,6}?_(?:in|to|and) in_good_(?:conscience|faith)
    (?:last|this)_(?:week|night|morning|afternoon|evening|month)
    an?(?=_(?:proud|strong|orig|co|supporter|yes|no)) proud strong original"""
)
_FIRST_PERSON = r"\b(?:(?:i|we)(?:'(?:m|ll|ve|re))?|count me as) (?:would (?=never))?"
# The author is the subject: after "I" or "we", or at the start of a sentence that has no other.
_NO_SUBJECT = r"(?:^|[.?] )(?![^.?]*[§¶] (?:is|means|would|equals|and (?:i|we|you) will)\b)"
_I = rf"(?:{_FIRST_PERSON}|{_NO_SUBJECT})(?P<lead>(?:(?:{_ASIDE}|{NOT}) ){{0,8}})"
_CALL = (
    r"\b(?P<lead>(?:(?:urg(?:e|ed|ing)|call(?:ed|ing)? on|encourag\w+|ask(?:ed|ing)?|tell)(?: [^\s.?]+){1,5}? to"
    r"|hope(?: [^\s.?]+){1,4}?|time(?: for(?: [^\s.?]+){1,3}?)? to|must|should|needs? to|let 's|lets|please"
    r"|(?:fight|fighting|work|join)(?: with)?(?: us| me)? to|(?:must|should)n't)"
    rf"(?: (?:{NOT}|\w+ly|now|act and|act to))*) "
)
_BREAKS = _any(
    r"""to in into from for of by with against and or but that which who as than without if because when after before
    over on at about like under i we is was it them today amendments? amdts? motion provisions? rule efforts?
    attempts? repeal\w* cuts? changes alternative version original previous fix block\w* delay\w* stop\w* gut\w*
    kill\w* end\w* filibuster\w*"""
)
_PART = _any(
    r"""amendments? amdts? amndm?n?ts? goals? rule repeal cuts? provisions? conferees 's loopholes? alternative veto
    filibuster"""
)
_TARGET = rf"(?P<target>[§¶])(?! {_PART}\b)"
_OBJECT = (
    r" (?:(?:the )?(?:final )?(?:passage of|passing|cloture on|advancing) )?"
    rf"(?:(?!{_BREAKS} )[^\s.?§¤¶]+ ){{0,6}}(?:{_TARGET}|it\b(?! 's| is))"
)
_NEAR_OBJECT = rf" (?:(?:the|this|that|bipartisan|{GOOD}|{_UGLY}) ){{0,3}}{_TARGET}"
_SUBJECT = (
    rf"(?:^|[.?] |\b(?:because|and|but|why|how|i (?:think|believe|know)(?: that)?) |\b{GLAD} (?:that |to see )?)"
    rf"(?:(?!(?:{_BREAKS}|veto|\w+ing|says?|said|claims?|calls?|thinks?|believes?) )[^\s.?§¤¶]+ ){{0,4}}"
    rf"(?P<target>[§¶])(?: {BILL})?(?P<lead>(?: (?:will|would|is|be|has|\w+ly|{NOT}))*)"
)
_VOTE = r"(?:vot(?:e|ed|es|ing)|cast(?:ing)? (?:my|a) vote)"
_PASS = _any(r"pass(?:ing)? approve enact adopt advance sign reauthori[sz]e renew")
_STOP = _any(r"stop kill block defeat reject veto repeal defund scrap vote_down")
_FOR = (
    rf"(?:{_VOTE} (?:for|(?:yes|aye|yea)(?: today)?(?: on| for| to(?: {_PASS})?)?|in (?:favou?r|support) of"
    rf"|to (?:{_PASS}|support))|support(?:ed|ing|s)?|back(?:ed|ing|s)?|endorse[ds]?|champion(?:ed|ing)?"
    r"|(?:co ?)?sponsor(?:ed|ing|s)?(?: of)?|supporter of|(?:re ?)?introduce[ds]?|help(?:ed)? (?:to )?pass"
    r"|(?:sp[eo]a?ke?(?:ing)? )?in (?:\w+ )?(?:favou?r|support) of|all for|stand (?:behind|by)|yes on|love)"
)
_AGAINST = (
    rf"(?:{_VOTE} (?:against|down|(?:no|nay)(?: today)?(?: on| to| for)?|to (?:kill|defeat|reject|table))"
    r"|oppos(?:e|ed|es|ing)(?: to)?|reject(?:ed)?|say no to|no on|fight(?:ing)?(?: against)?"
    r"|(?:sp[eo]a?ke?(?:ing)? (?:out )?)?(?:against|in (?:\w+ )?opposition to))"
)
_WITHIN = rf"(?: (?!{NOT} )[^\s.?¤]+){{0,12}}?"
_LABEL = _any(r"and \$ \d\S* \w+illion gop republican democrats? house senate")
_FROM = _any("from through under in via by of")
_IS_A = r"(?: (?:an?|the|another|just|yet|very|truly|big|huge|major|real|\w+ly))*"

#: A stance in so many words. The sign is its direction, and a negation in the group `lead` turns it round.
STATED = (
    (rf"{_I}{_FOR}{_OBJECT}", 1),
    (rf"{_I}{_AGAINST}{_OBJECT}", -1),
    (rf"{_CALL}(?:{_PASS}|{_FOR}){_OBJECT}", 1),
    (rf"{_CALL}{_AGAINST}{_OBJECT}", -1),
    (rf"\bmy (?:\w+ )?(?:support (?:for|of)|vote for|(?:yes|aye) vote on){_OBJECT}", 1),
    (rf"\bmy (?:\w+ )?(?:opposition to|vote against|(?:no|nay) vote on){_OBJECT}", -1),
    (rf"{_SUBJECT} (?:has|have|gets?|earned|with) my (?:\w+ )?(?:support|vote|backing)", 1),
    (rf"{_SUBJECT} (?:must|should|needs to|deserves to) (?:pass|be passed|become law)", 1),
    (rf"{_SUBJECT} (?:must|should|needs to) (?:fail|be (?:stopped|defeated|rejected|repealed))", -1),
)
#: These name no bill, so they count only in a passage that is about one alone.
BARE = (
    (rf"{_I}(?:{_VOTE}|a) (?:yes|aye|yea)(?: today| tonight)? (?:[.?]|because)", 1),
    (rf"{_I}(?:{_VOTE}|a(?: hard)?) (?:no|nay)(?: today| tonight)? (?:[.?]|because)", -1),
)
_TAKES = _any(r"for on against to of support\w* oppos\w+ pass back\w*")
#: A hashtag as the whole of what is voted on or supported.
WHOLE = rf"\b{_TAKES}(?: the)? § (?:[.?]|(?:and|to|because|for|today|now|so) )"
#: A hashtag as the verb of a call to act.
SLOGANS = ((rf"{_CALL}(?P<target>§)", 1),)
#: A judgement of the bill.
JUDGED = (
    (rf"(?:{_CALL}|^|[.?] )(?:{_STOP}|no){_NEAR_OBJECT}", -1),
    (rf"(?:^|[.?] ){_PASS}{_NEAR_OBJECT}", 1),
    (rf"\b(?P<lead>{NOT} )afford{_NEAR_OBJECT}", 1),
    (r"(?<!not )\bneeds? the (?P<target>§)", 1),
    (r"(?<!not )\bneeds? (?:to get )?(?:the )?(?P<target>§) (?:passed|signed)", 1),
    (rf"\b{GLAD}(?: [^\s.?¤]+){{0,5}}? (?:pass(?:ed|es|age of)?|signed|approved){_NEAR_OBJECT}", 1),
    (rf"\b{GLAD}(?: that| to see)?{_NEAR_OBJECT} (?:has |was |is )?(?:pass|sign|law|now law)", 1),
    (rf"\b{_UGLY}(?: (?:{_UGLY}|{_LABEL})){{0,4}} (?P<target>[§¶])", -1),
    (rf"{_SUBJECT}(?<![§¶]){_IS_A} {GOOD}\b", 1),
    (rf"{_SUBJECT}(?<![§¶]){_IS_A} {BAD}\b", -1),
    (rf"{_SUBJECT} {_HELPS}\b", 1),
    (rf"{_SUBJECT} {HARMS}\b", -1),
)
#: Money or a gain that is put down to the bill.
SOURCE = (
    rf"(?:{MONEY}|included|secured|signed into law){_WITHIN} {_FROM}(?: the)?(?: \S+){{0,2}} §"
    rf"|§(?: \S+){{0,3}} {MONEY}"
)
#: A welcome for that, or for a programme.
WELCOME = (
    rf"{GLAD}(?! (?:of|to (?:join|co ?sponsor|introduce|lead)))|(?:will|is|are|can) (?:{_HELPS}|support)"
    rf"|{GOOD} (?:\w+ )?(?:resources?|programs?|opportunity|funding|funds|relief|support|investments?|grants?)"
    r"|provid(?:e|es|ing) (?:\S+ ){0,5}(?:support|relief|assistance|help)"
)
THANKS = rf"\b(?:thanks to|made possible by){_NEAR_OBJECT}"
