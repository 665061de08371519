"""Set the dice, and see how their score splits into combinations."""

from collections.abc import Mapping

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.zehntausend import house_rules, rules_link
from dicebook.support.markup import Content, fold, grid, tag
from dicebook.throws import ThrowLike, parse, spell
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _
from dicebook.zehntausend.rules import Rules
from dicebook.zehntausend.scoring import idle_dice, keeps, score, split


class ScoreExplorer(Activity):
    """The Zehntausend scorer, with its working shown."""

    title = N_("Take a score apart")

    def __init__(
        self, throw: ThrowLike = "112345", rules: house_rules.RulesLike = "six_dice"
    ) -> None:
        throw, rules = parse(throw), house_rules.read_rules(rules)
        super().__init__("", throw=throw, rules=house_rules.as_json(rules))
        self._set(throw, rules)

    def _set(self, faces: tuple[int, ...], rules: Rules) -> None:
        points = score(faces, rules)
        self._faces, self._rules = faces, rules
        if points:
            self.message = _("{dice} scores {points}.", dice=spell(faces), points=points)
        else:
            self.message = _("{dice} is a bust.", dice=spell(faces))

    def memo(self) -> Memo:
        return {"faces": self._faces, "rules": house_rules.as_json(self._rules)}

    def recall(self, memo: Memo) -> None:
        self._set(tuple(memo["faces"]), house_rules.read_rules(memo["rules"]))

    def settings(self) -> Settings:
        return {"rules": rules_link.write(self._rules), "dice": "".join(map(str, self._faces))}

    def set_rules(self, rules: str) -> None:
        self.do_rules(rules_link.read(rules))

    def set_dice(self, faces: str) -> None:
        throw = parse(faces)
        # Dice that were turned one by one are in no order, and stay so.
        is_plain = sorted(faces) == sorted(map(str, throw))
        self._set(tuple(map(int, faces)) if is_plain else throw, self._rules)

    @property
    def holds_work(self) -> bool:
        return not house_rules.preset_name(self._rules)

    def do_turn(self, place: object) -> None:
        place = read_place(place, len(self._faces))
        faces = (face % 6 + 1 if i == place else face for i, face in enumerate(self._faces))
        self._set(tuple(faces), self._rules)

    def do_count(self, count: object) -> None:
        count = read_whole(count, _("Number of dice"), 1, self._rules.dice)
        self._set((*self._faces, *[1] * count)[:count], self._rules)

    def do_type(self, fields: Mapping[str, str]) -> None:
        self._set(parse(fields["throw"]), self._rules)

    def do_rules(self, rules: house_rules.RulesLike) -> None:
        rules = house_rules.read_rules(rules)
        self._set(self._faces[: rules.dice], rules)

    def do_rule(self, typed: Mapping[str, object]) -> None:
        self.do_rules(house_rules.changed(self._rules, typed))

    def view(self) -> Content:
        parts = split(self._faces, self._rules)
        rows = [(part.label, dice.small(part.throw), part.points) for part in parts]
        if idle := idle_dice(self._faces, self._rules):
            rows.append((_("No score"), dice.small(idle), 0))
        legal = sorted(keeps(self._faces, self._rules).items(), key=lambda item: -item[1])
        all_keeps = ((dice.small(keep), points) for keep, points in legal)
        counts = {n: n for n in range(1, self._rules.dice + 1)}
        typed = controls.text_field(_("Or type a throw"), name="throw", placeholder="2 3 4 5 5 6")
        return [
            tag(
                "div.felt",
                tag("p.lead", _("Tap a die to turn it.")),
                dice.pickable(
                    self._faces,
                    "turn",
                    naming=lambda number, face: _(
                        "Turn die {number}: {face}", number=number, face=face
                    ),
                ),
            ),
            self.status(),
            grid((_("Combination"), _("Dice"), _("Points")), rows, _("The best split")),
            controls.segments(_("Number of dice"), "count", counts, len(self._faces)),
            controls.form(
                "type", controls.row(typed, controls.submit(pgettext("a button", "Score")))
            ),
            fold(
                _("All legal keeps: {number}", number=len(legal)),
                grid((_("Keep"), _("Points")), all_keeps, _("What you may set aside")),
                key="keeps",
            ),
            house_rules.panel(self._rules),
        ]
