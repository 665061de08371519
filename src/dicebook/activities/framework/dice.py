"""Dice. The pips are CSS, because Jupyter strips SVG from outputs it does not trust."""

from collections.abc import Callable, Collection, Iterable, Sequence

from dicebook.activities.framework.controls import button
from dicebook.support.markup import tag, unseen
from dicebook.throws import FACES, spell
from dicebook.wording.sentences import Html, _


def cube(face: int, roll: int | None = None) -> Html:
    """A die showing `face` (0 for not yet rolled). It tumbles whenever `roll` changes."""
    faces = [face]
    if roll is not None:
        # Front, back, then two more opposite pairs: opposite faces add up to 7.
        others = [low for low in (1, 2, 3) if face not in (low, 7 - low)]
        faces += [7 - face, *(side for low in others for side in (low, 7 - low))]
    sides = (tag(f"i.face.f{side}") for side in faces)
    kind = "span.cube" if roll is None else "span.cube.tumble"
    return tag(kind, sides, data_key=roll, aria_hidden=True)


def still(faces: Sequence[int], roll: int | None = None) -> Html:
    """Dice to look at."""
    label = spell(faces) if any(faces) else _("Dice, not yet rolled")
    dice = (tag("span.die", cube(face, roll if face else None)) for face in faces)
    return tag("div.dice", dice, role="img", aria_label=label)


def _name(number: int, face: int) -> str:
    return _("Die {number}: {face}", number=number, face=face)


def pickable(
    faces: Sequence[int],
    action: str,
    picked: Collection[int] | None = None,
    mark: str = "",
    rolls: Sequence[int] = (),
    naming: Callable[[int, int], str] = _name,
    leads: bool = False,
) -> Html:
    """Dice that send their index. Those `picked` are raised and carry the word `mark`."""
    dice = (
        button(
            [
                cube(face, rolls[index] if rolls and face else None),
                tag("span.mark", mark if index in (picked or ()) else None, aria_hidden=True),
            ],
            action,
            index,
            kind="die",
            data_lead=leads and not index,
            aria_pressed=None if picked is None else index in picked,
            aria_label=naming(index + 1, face)
            if face
            else _("Die {number}: blank", number=index + 1),
        )
        for index, face in enumerate(faces)
    )
    return tag("div.dice", dice)


def small(faces: Iterable[int]) -> Html:
    """Dice the size of a word."""
    faces = tuple(faces)
    return tag("span.small", map(cube, faces), unseen(spell(faces)))


def keypad(faces: Sequence[int], places: int, shown: Html | None = None, hint: str = "") -> Html:
    """Dice entered by tapping: the places filled so far, or what is `shown`, above six keys."""
    entered = shown or pickable(
        [*faces, *[0] * (places - len(faces))],
        "remove",
        naming=lambda number, face: _("Remove die {number}: {face}", number=number, face=face),
    )
    # The next move begins at the first key, as long as a die is missing. The last die is a move.
    lead = FACES[0] if len(faces) < places else None
    keys = (
        button(
            cube(face),
            "add",
            face,
            kind="die",
            aria_label=_("Add a {face}", face=face),
            data_lead=face == lead,
            data_move=len(faces) == places - 1,
        )
        for face in FACES
    )
    hint = hint or (_("Tap a die to take it back.") if faces else _("Your throw goes here."))
    tray = tag("div.felt.tray", entered, tag("p.hint", hint))
    return tag("div", tray, tag("div.dice.keys", keys))
