"""Two players' score cards, whose names are shuffled: a permutation test."""

import random
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.inference.score_lists import checked_scores, read_scores
from dicebook.activities.inference.shuffle_picture import Lanes, pile, players, shuffles_so_far
from dicebook.statistics.means import Sample, mean_interval
from dicebook.statistics.shuffles import Shuffles
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, fold, grid, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, paragraph

_FIELDS = ("first", "second")
_FIRST_BATCH = 1000
_LEVEL = 0.05
# With fewer, another batch could easily change the verdict.
_ENOUGH_SHUFFLES = 500
# So could it for a p-value near the level: this is three standard errors after the first batch.
_NEAR_LEVEL, _ENOUGH_NEAR_LEVEL = 0.02, 10_000


class NameShuffle(Experiment):
    """The `first` and the `second` player's scores, dealt out anew to see what lead luck gives.

    Each has 2 to 500 whole scores of up to six digits. The reader can type in others.
    """

    title = N_("Shuffle the names")
    _deal: Sequence[int]
    _shows_last = False
    """Whether the cards go over to the last deal of the batch."""

    def __init__(
        self,
        first: Iterable[int] = (230, 260, 290),
        second: Iterable[int] = (200, 220, 240),
        seed: int | None = None,
    ) -> None:
        self._example = [checked_scores(first, "first"), checked_scores(second, "second")]
        self._random = random.Random(seed := checked_seed(seed))
        self._lay_out(self._example)
        super().__init__(self.summary(), first=self._example[0], second=self._example[1], seed=seed)

    def memo(self) -> Memo:
        return {"scores": list(map(list, self._scores)) if self.in_progress else None}

    def recall(self, memo: Memo) -> None:
        if memo["scores"]:
            self._take(map(checked_scores, memo["scores"], players()))

    def settings(self) -> Settings:
        return {
            name: ",".join(map(str, scores))
            for name, scores in zip(_FIELDS, self._scores, strict=True)
        }

    def set_up(self, settings: Settings) -> None:
        lists = {**self.settings(), **self.known(settings)}.values()
        self._take(map(checked_scores, (text.split(",") for text in lists), players()))

    @property
    def in_progress(self) -> bool:
        return self._scores != self._example

    def do_scores(self, fields: Mapping[str, str]) -> None:
        self._take(map(read_scores, (fields[name] for name in _FIELDS), players()))

    def do_example(self, _value: object) -> None:
        self._lay_out(self._example)

    def do_shuffle(self, shuffles: object) -> None:
        self.start_batch(shuffles, _("Shuffles"))
        self._shows_last = True

    def do_real(self, _value: object) -> None:
        self._deal, self.due = self._shuffles.real_deal, 0
        self.message = self.summary()

    def trial(self) -> None:
        deal = self._shuffles.shuffle(self._random)
        # While a batch runs, the cards would only flicker.
        if self.due == 1 and self._shows_last:
            self._deal = deal

    def summary(self) -> str:
        shuffles = self._shuffles
        if not shuffles.tally:
            return _(
                "The filled cards are A's, and the hollow ones B's. If both play equally well, "
                "the names are mere labels. How often does a shuffle give one of them this lead?"
            )
        is_near = abs(shuffles.p_value - _LEVEL) < _NEAR_LEVEL
        if shuffles.tally.total() < (_ENOUGH_NEAR_LEVEL if is_near else _ENOUGH_SHUFFLES):
            verdict = _("Shuffle more before you trust the p-value.")
        elif shuffles.p_value <= _LEVEL:
            verdict = _("Luck alone rarely gives such a lead. That is evidence of a difference.")
        else:
            verdict = _("Luck alone could well give this lead. These games do not settle it.")
        return paragraph(shuffles_so_far(shuffles), verdict)

    def view(self) -> Content:
        shuffles = self._shuffles
        is_shuffled = self._deal is not shuffles.real_deal
        values: dict[str, str | int] = {
            _("A's real lead"): numbers.decimal(shuffles.real_lead, 1, signed=True),
            _("shuffles"): shuffles.tally.total(),
            _("p-value"): numbers.percent(shuffles.p_value) if shuffles.tally else "?",
        }
        pictures = self._lanes.show(self._deal), pile(shuffles, shuffles.lead(self._deal))
        return [
            batch_buttons(_("Shuffle"), "shuffle"),
            tag("div.name-shuffle", pictures),
            big_numbers(values),
            self.progress(_("Shuffling")),
            self.status(),
            controls.button(_("Put the real names back"), "real") if is_shuffled else None,
            self._means(),
            self._form(),
        ]

    def _means(self) -> Content:
        rows = []
        for name, sample in zip(players(), map(Sample.of, self._scores), strict=True):
            low, high = (numbers.decimal(end, 0) for end in mean_interval(sample))
            ends = _("{low} to {high}", low=low, high=high)
            rows.append((name, sample.size, numbers.decimal(sample.mean, 1), ends))
        header = _("Player"), _("Games"), _("Average"), _("Interval")
        caption = _("The real means, each with its 95% confidence interval by Student's t.")
        return grid(header, rows, caption)

    def _form(self) -> Content:
        # A new key replaces a field, so that it shows the scores as they were understood.
        key = crc32(repr(self._scores).encode())
        fields = (
            controls.text_area(label, "; ".join(map(str, scores)), name=name, data_key=key)
            for label, scores, name in zip(players(), self._scores, _FIELDS, strict=True)
        )
        hint = _("Type or paste each player's final scores, as a row or a column.")
        buttons = controls.row(
            controls.submit(_("Compare these scores")),
            controls.button(_("Back to the example"), "example") if self.in_progress else None,
        )
        form = controls.form("scores", tag("p.hint", hint), controls.row(fields), buttons)
        return fold(_("Use your own scores"), form, key="own")

    def _take(self, scores: Iterable[tuple[int, ...]]) -> None:
        """The reader's scores get their answer at once, and keep their real names meanwhile."""
        self._lay_out(list(scores))
        self.start_batch(_FIRST_BATCH, _("Shuffles"))
        self._shows_last = False

    def _lay_out(self, scores: Sequence[tuple[int, ...]]) -> None:
        self._scores, self._shuffles = scores, Shuffles(*scores)
        self._lanes = Lanes(self._shuffles)
        self._deal = self._shuffles.real_deal
        self.due = 0
        self.message = self.summary()
