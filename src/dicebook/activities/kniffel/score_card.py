"""The score card, with a preview of what the dice would earn in each open box."""

from collections.abc import Mapping, Sequence

from dicebook.activities.framework.controls import move_button
from dicebook.kniffel.boxes import DICE, LOWER, UPPER, UPPER_BONUS, UPPER_TARGET, Box
from dicebook.kniffel.card import Card
from dicebook.kniffel.position import Entry
from dicebook.kniffel.rules import Rules
from dicebook.kniffel.score_sheet import Line
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, ngettext


def score_card(
    card: Card, options: Mapping[Box, Entry], heading: str, rules: Rules, leads: bool
) -> Content:
    """One player's card, each box a button. If it `leads`, the next move starts at an open box."""
    lead = next(iter(options), None) if leads else None
    boxes = {box: _box(box, card.points(box), options.get(box), box is lead) for box in Box}
    return card_layout(card, boxes, rules, tag("p.hint.owner", heading))


def card_layout(
    card: Card, boxes: Mapping[Box, Content], rules: Rules, heading: Content = None
) -> Content:
    """The thirteen `boxes`, and everything else that counts towards the total."""
    in_reach = card.upper_total + sum(DICE * box.face for box in card.position.open)
    undecided = card.upper_total < UPPER_TARGET <= in_reach
    so_far = _("{total} of {target}", total=card.upper_total, target=UPPER_TARGET)
    bonus = tag(
        "div.box.sum",
        tag("span.name", _("Bonus"), " ", tag("small", so_far)),
        tag("small", _("+{bonus}?", bonus=UPPER_BONUS)) if undecided else tag("b", card.bonus),
    )
    extra = tag("div.box.sum.extra", tag("span.name", _("Further Kniffels")), tag("b", card.extra))
    return tag(
        "div.card",
        heading,
        tag("div", (boxes[box] for box in UPPER), bonus),
        tag("div", (boxes[box] for box in LOWER)),
        extra if rules.extra or card.extra else None,
        role="group",
        aria_label=_("Score card"),
    )


def _box(box: Box, held: int | None, option: Entry | None, leads: bool) -> Content:
    if held is not None:
        kind, points, spoken = (
            "box.filled",
            tag("b", held, aria_hidden=True),
            _("filled with {points}", points=held),
        )
    elif option:
        gain = written(option)
        kind = "box.offer" if option.points or option.extra else "box"
        points, spoken = (
            tag("span.preview", f"+{gain}", aria_hidden=True),
            _("would score {points}", points=gain),
        )
    else:
        kind, points, spoken = "box", None, pgettext("a box of the card", "open")
    german = tag("small", box.gloss, lang="de") if box.gloss else None
    label = [tag("span.name", box.label, " ", german), " ", unseen(spoken), points]
    return move_button(label, "enter", box, kind=kind, allowed=option is not None, leads=leads)


def written(entry: Entry | Line) -> str:
    """``20``, or ``20+100`` with extra points."""
    return "+".join(map(numbers.whole, [entry.points, *filter(None, [entry.extra])]))


def card_is_full(card: Card) -> str:
    """The sentence that says so, if it is."""
    if card.position.open:
        return ""
    return ngettext(
        "The card is full, with {count} point.",
        "The card is full, with {count} points.",
        card.total,
    )


def all_cards(names: Sequence[str], cards: Sequence[Card]) -> Content:
    """Every card side by side, folded away."""
    return fold(_("All cards"), cards_table(names, cards), key="cards")


def cards_table(names: Sequence[str], cards: Sequence[Card]) -> Content:
    rows: list[Sequence[Content]] = [
        (tag("span.unbroken", box.label), *(card.points(box) for card in cards)) for box in Box
    ]
    rows.append((_("Bonus"), *(card.bonus for card in cards)))
    if any(card.extra for card in cards):
        rows.append((_("Further Kniffels"), *(card.extra for card in cards)))
    rows.append((_("Total"), *(card.total for card in cards)))
    return grid((_("Box"), *names), rows, _("Points by box"))
