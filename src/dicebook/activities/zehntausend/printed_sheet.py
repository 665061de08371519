"""A blank score sheet with house rules at its head."""

from collections.abc import Mapping, Sequence
from typing import Self

from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.links import LinkWords
from dicebook.activities.zehntausend import house_rules, rules_link
from dicebook.activities.zehntausend.rules_in_words import points_grid, rules_of_play
from dicebook.support.markup import Content, grid, tag
from dicebook.wording.sentences import N_, _, paragraph

_ROWS, _PLAYERS = 16, 5


class ZehntausendSheet(Activity):
    """A score sheet to print, for any house rules."""

    title = N_("A score sheet for your rules")

    def __init__(self, rules: house_rules.RulesLike = "farkle_boxed") -> None:
        self.rules = house_rules.read_rules(rules)
        super().__init__("", rules=house_rules.as_json(self.rules))

    def memo(self) -> Memo:
        return {"rules": house_rules.as_json(self.rules)}

    def recall(self, memo: Memo) -> None:
        self.rules = house_rules.read_rules(memo["rules"])

    def settings(self) -> Settings:
        return {"rules": rules_link.write(self.rules)}

    def set_rules(self, rules: str) -> None:
        self.do_rules(rules_link.read(rules))

    @property
    def holds_work(self) -> bool:
        return not house_rules.preset_name(self.rules)

    def link_words(self, linked: Self) -> LinkWords:
        return rules_link.words(linked.rules, self.rules, self.in_progress)

    def do_rules(self, rules: house_rules.RulesLike) -> None:
        self.rules = house_rules.read_rules(rules)
        self.message = _("The sheet below follows these rules.")

    def do_rule(self, typed: Mapping[str, object]) -> None:
        self.do_rules(house_rules.changed(self.rules, typed))

    def view(self) -> Content:
        return [
            house_rules.panel(self.rules, rules_link.button()),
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
