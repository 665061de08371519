"""A class's own throws against fair dice. The data never leaves the page."""

from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from dicebook import classroom
from dicebook.activities.activity import Activity
from dicebook.activities.parts import charts, controls
from dicebook.activities.parts.markup import Content, readings, tag
from dicebook.activities.work import Fetch, Progress, Work
from dicebook.classroom.data.reading import check_size, is_workbook, stream_bytes, stream_text
from dicebook.classroom.statistics.fairness import LEAST_EXPECTED
from dicebook.refusal import Refusal
from dicebook.throws import Throw
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

_SURPRISING = 0.05
_WORKBOOK_ROW_BYTES = 20


class FairnessTest(Activity):
    """Compares pasted throws, or those in a file, with fair dice: by face and by pattern."""

    title = N_("Test your dice")

    def __init__(self) -> None:
        super().__init__(_("Paste your throws, choose a file, or try the sample."))
        self._source: Work | None = None
        self._results: Content = None

    def do_paste(self, fields: Mapping[str, str]) -> None:
        text = fields["throws"]
        self._source = self._reading(stream_text(text), text.count("\n"), _("Your data"))

    def do_sample(self, _value: object) -> None:
        self._source = self._reading(classroom.sample_throws(), 0, _("The simulated sample"))

    def do_file(self, file: Mapping[str, Any]) -> None:
        check_size(file["size"], file["name"])
        self._source = self._opening(b64decode(file["content"]), file["name"])

    def work(self) -> Work:
        # Taken out, so that any later action ends the reading.
        source, self._source = self._source, None
        yield from source or ()

    def _opening(self, data: bytes, name: str) -> Work:
        yield Fetch("openpyxl" if is_workbook(name) else "charset-normalizer")
        rows = len(data) // _WORKBOOK_ROW_BYTES if is_workbook(name) else data.count(b"\n")
        yield from self._reading(stream_bytes(data, name), rows, name)

    def _reading(self, stream: Iterable[Throw], rough_count: int, source: str) -> Work:
        throws: list[Throw] = []
        for throw in stream:
            throws.append(throw)
            yield Progress(len(throws) / max(rough_count, len(throws)))
        tests, note = {_("Faces"): classroom.compare_faces(throws)}, None
        try:
            tests[_("Patterns")] = classroom.compare_patterns(throws)
        except Refusal as reason:
            note = tag("p.hint", paragraph(_("Patterns are not compared."), str(reason)))
        self._results = [[_comparison(name, source, test) for name, test in tests.items()], note]
        size = ngettext("{count} die", "{count} dice", len(throws[0]))
        self.message = paragraph(
            ngettext(
                "{source}: {count} throw of {dice}.",
                "{source}: {count} throws of {dice}.",
                len(throws),
                source=source,
                dice=size,
            ),
            *(
                _("{test}: {result}.", test=name, result=_verdict(test)[0])
                for name, test in tests.items()
            ),
        )

    def view(self) -> Content:
        pasted = tag("textarea", name="throws", rows=4, placeholder="3 1 4 1 5\n2 6 5 3 5")
        file = tag(
            "input",
            type="file",
            accept=".csv,.tsv,.txt,.xlsx",
            data_act="file",
            data_limit=classroom.MAX_BYTES,
        )
        return [
            controls.form(
                "paste",
                tag("label.field", tag("span", _("One throw a row")), pasted),
                controls.row(
                    controls.submit(_("Test")), controls.button(_("Try the sample"), "sample")
                ),
            ),
            tag(
                "label.field",
                tag("span", _("Or a file (CSV, TSV or xlsx). It is not uploaded.")),
                file,
            ),
            self.status(),
            self.progress(_("Reading")),
            self._results,
        ]


def _comparison(name: str, source: str, comparison: "classroom.Comparison") -> Content:
    def rows() -> Iterator[Content]:
        track = 1.05 * max(*comparison.observed, *map(float, comparison.expected))
        for label, seen, due in zip(
            comparison.labels, comparison.observed, comparison.expected, strict=True
        ):
            text = _("{seen} (expected {expected})", seen=seen, expected=numbers.decimal(due, 1))
            yield charts.bar(label, seen / track, text, float(due) / track)

    results: dict[str, str | int] = {
        "χ²": numbers.decimal(comparison.statistic, 2),
        _("degrees of freedom"): comparison.degrees,
        _("p-value"): numbers.percent(max(comparison.p_value, 1e-9)),
    }
    return [
        tag("p.title", _("{test}: {source}", test=name, source=source)),
        charts.bars(_("Bar: count. Tick: what fair dice give on average"), rows()),
        readings(results),
        tag("p", _verdict(comparison)[1]),
    ]


def _verdict(comparison: "classroom.Comparison") -> tuple[str, str]:
    """The result in two words, and in a sentence or two."""
    if min(comparison.expected) < LEAST_EXPECTED:
        return _("too few"), _("That is too few for a reliable p-value. Throw some more.")
    if comparison.p_value < _SURPRISING:
        return (
            _("suspicious"),
            _("Fair dice seldom stray this far. Throw again, and see whether it repeats."),
        )
    return _("nothing unusual"), _("Fair dice often stray this far, so there is no sign of a bias.")
