"""A blank score sheet with house rules at its head."""

from collections.abc import Mapping, Sequence

from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.zehntausend import house_rules
from dicebook.activities.zehntausend.rules_in_words import points_grid, rules_of_play
from dicebook.activities.zehntausend.rules_link import RulesLink
from dicebook.support.markup import Content, grid, tag
from dicebook.wording.sentences import N_, _, paragraph
from dicebook.zehntausend.rules import Rules

_ROWS, _PLAYERS = 16, 5


class ZehntausendSheet(Activity):
    """A score sheet to print, for any house rules."""

    title = N_("A score sheet for your rules")
    in_progress = False

    def __init__(self, rules: house_rules.RulesLike = "farkle_boxed") -> None:
        self.rules = house_rules.read_rules(rules)
        self._link = RulesLink(self)
        self.parts = (self._link,)
        super().__init__("", rules=house_rules.as_json(self.rules))

    def memo(self) -> Memo:
        return {"rules": house_rules.as_json(self.rules)}

    def recall(self, memo: Memo) -> None:
        self.rules = house_rules.read_rules(memo["rules"])

    def start_with(self, rules: Rules) -> None:
        self.rules = rules
        self.message = _("The sheet below follows these rules.")

    def do_rules(self, rules: house_rules.RulesLike) -> None:
        self.start_with(house_rules.read_rules(rules))

    def do_rule(self, typed: Mapping[str, object]) -> None:
        self.do_rules(house_rules.changed(self.rules, typed))

    def view(self) -> Content:
        return [
            self._link.notice(),
            house_rules.panel(self.rules, self._link.button()),
            self.status(),
            tag("button.button.main", _("Print this sheet"), type="button", data_print=True),
            self._sheet(),
        ]

    def _sheet(self) -> Content:
        rules, blanks = self.rules, [""] * _PLAYERS
        rows: list[Sequence[Content]] = [
            (turn, *blanks, turn + _ROWS, *blanks) for turn in range(1, _ROWS + 1)
        ]
        use = paragraph(
            _("Write the names at the top, and each player's new score after every turn."),
            _("Mark each bust with a cross.") if rules.bust_penalty else None,
        )
        return tag(
            "div.printable",
            tag(
                "p.title",
                _("Zehntausend score sheet: {rules}", rules=house_rules.rules_label(rules)),
            ),
            tag("p", rules_of_play(rules)),
            points_grid(rules),
            tag("div.ruled", grid((_("Turn"), *blanks) * 2, rows, use)),
        )
