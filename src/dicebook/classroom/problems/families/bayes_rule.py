"""Chapter 19: two-way tables, Bayes' rule and odds."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, translate

_TWO_WAY_STORIES = (
    (
        N_(
            "Of {size} players, {first} use the coach, and {both} of those scored over 250. "
            "Another {neither} neither use the coach nor scored over 250. What is the chance that "
            "a player uses the coach, given a score over 250?"
        ),
        N_("Fill in the table's missing cell: the players who scored over 250 without the coach."),
    ),
    (
        N_(
            "Of {size} pupils, {first} come by bus, and {both} of those were late. Another "
            "{neither} neither come by bus nor were late. What is the chance that a pupil comes "
            "by bus, given that the pupil was late?"
        ),
        N_("Fill in the table's missing cell: the late pupils who do not come by bus."),
    ),
    (
        N_(
            "Of {size} messages, {first} are spam, and {both} of those hold a link. Another "
            "{neither} are not spam and hold no link. What is the chance that a message is spam, "
            "given that it holds a link?"
        ),
        N_("Fill in the table's missing cell: the messages that hold a link but are not spam."),
    ),
)


@family(19, N_("A two-way table"))
def two_way(draw: Draw) -> Draft:
    both, only_first = draw.whole(6, 60, 2), draw.whole(10, 80, 2)
    only_second, size = draw.whole(6, 60, 2), draw.whole(220, 400, 20)
    first = both + only_first
    neither = size - first - only_second
    story, missing = draw.one(_TWO_WAY_STORIES)
    question = translate(story, size=size, first=first, both=both, neither=neither)
    answer = Fraction(both, both + only_second)
    return Draft(
        question,
        [
            translate(missing),
            worked("{} − {} − {}", size, first, neither, result=only_second),
            _("Two cells fit what is given. Take the share of the one that is asked for."),
            worked("{} ÷ ({} + {})", both, both, only_second, result=answer),
        ],
        answer,
        {
            Fraction(both, first): _("That is the conditional chance the other way round."),
            Fraction(both, size): _("Divide by those who fit what is given, and not by everyone."),
            Fraction(first, size): _("That leaves out what is given."),
        },
        {"size": size, "first": first, "both": both, "neither": neither},
    )


@family(19, N_("Bayes' rule"))
def bayes(draw: Draw) -> Draft:
    prior, caught, alarm = draw.percent(1, 15, 1), draw.percent(60, 95), draw.percent(2, 15, 1)
    question = draw.sentence(
        N_(
            "An illness affects {prior} of a group. A test is positive for {caught} of the ill, "
            "and for {alarm} of the others. What is the chance that someone with a positive test "
            "is ill?"
        ),
        N_(
            "At a tournament, {prior} of the players cheat. A referee reports {caught} of the "
            "cheats, and {alarm} of the honest players. What is the chance that a reported player "
            "cheats?"
        ),
        N_(
            "In a factory, {prior} of the dice are faulty. A scanner rejects {caught} of those, "
            "and {alarm} of the sound ones. What is the chance that a rejected die is faulty?"
        ),
        prior=as_percent(prior),
        caught=as_percent(caught),
        alarm=as_percent(alarm),
    )
    true, false = prior * caught, (1 - prior) * alarm
    answer = true / (true + false)
    return Draft(
        question,
        [
            _("Two paths lead to the evidence: a true alarm and a false one."),
            worked("{} × {}", prior, caught, result=true),
            worked("(1 − {}) × {}", prior, alarm, result=false),
            _("Take the true alarms' share of all alarms."),
            worked("{} ÷ ({} + {})", true, true, false, result=answer),
        ],
        answer,
        {
            caught: _("That is the chance of the evidence, given the cause. Turn it round."),
            caught / (caught + alarm): _("That leaves out the base rate."),
            true: _("That is one path. Divide it by the chance of the evidence."),
        },
        {"prior": prior, "caught": caught, "alarm": alarm},
    )


@family(19, N_("Odds and the likelihood ratio"))
def odds_update(draw: Draw) -> Draft:
    fair, loaded = draw.whole(2, 19), draw.one((Fraction(1, 3), Fraction(1, 2), Fraction(2, 3)))
    sixes, others = draw.whole(2, 4), draw.whole(1, 3)
    question = _(
        "A bag holds {fair} fair dice, and one loaded die that shows a six with chance {loaded}. "
        "You take one at random and roll it {rolls} times. Exactly {sixes} of the rolls are sixes. "
        "What is the chance that it is the loaded die?",
        fair=fair,
        loaded=written(loaded),
        rolls=sixes + others,
        sixes=sixes,
    )
    up, down = 6 * loaded, (1 - loaded) * Fraction(6, 5)
    odds = up**sixes * down**others / fair
    return Draft(
        question,
        [
            _("Find the likelihood ratio of a six, and that of any other face."),
            worked("{} ÷ (1/6)", loaded, result=up),
            worked("{} ÷ (5/6)", 1 - loaded, result=down),
            _("Multiply the old odds by one ratio for each roll."),
            worked("1/{} × {}^{} × {}^{}", fair, up, sixes, down, others, result=odds),
            _("Turn the odds into a chance."),
            worked("{} ÷ (1 + {})", odds, odds, result=odds / (1 + odds)),
        ],
        odds / (1 + odds),
        {
            odds: _("Those are the odds. Turn them into a chance."),
            up**sixes / (fair + up**sixes): _("The rolls without a six are evidence too."),
            odds * fair / (1 + odds * fair): _("That leaves out the base rate."),
        },
        {"fair": fair, "loaded": loaded, "sixes": sixes, "rolls": sixes + others},
    )
