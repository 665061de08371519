"""What the pseudo-locale cannot reach is checked in the source."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from built_site import ROOT

from dicebook.wording.sentences import Html, _, all_of, paragraph

PACKAGE = ROOT / "src" / "dicebook"
TREES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
}
DOUBTS = ("Doubt", "ColumnDoubt", "RowDoubt", "BadCell")


def nodes(kind):
    return [
        (path, n) for path, tree in TREES.items() for n in ast.walk(tree) if isinstance(n, kind)
    ]


def calls(*names):
    found = [(path, n) for path, n in nodes(ast.Call) if getattr(n.func, "id", None) in names]
    assert found
    return found


def placeholders(message):
    return {(name, spec) for _text, name, spec, _ in Formatter().parse(message) if name is not None}


def test_a_sentence_is_a_literal_and_gets_just_its_named_placeholders():
    for path, call in calls("_", "ngettext"):
        plural = call.func.id == "ngettext"
        message = call.args[plural]
        assert all(isinstance(form, ast.Constant) for form in call.args[: 1 + plural]), path
        given = {keyword.arg for keyword in call.keywords}
        given |= {"count"} if plural and "{count}" in message.value else set()
        # The scripts fill in the placeholders of their notes.
        if path != "activities/framework/host_notes.py":
            assert placeholders(message.value) == {(name, "") for name in given}, message.value
        assert placeholders(call.args[0].value) <= placeholders(message.value), message.value


def test_no_refusal_is_worded_outside_the_catalogue():
    def bare_text(node):
        if isinstance(node, ast.Call):
            return False
        if isinstance(node, ast.IfExp):
            return bare_text(node.body) or bare_text(node.orelse)
        text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        return text or any(map(bare_text, ast.iter_child_nodes(node)))

    refusals = calls("Refusal", "IllegalMove", "Unavailable", "Verdict", *DOUBTS)
    assert [(path, call.lineno) for path, call in refusals if any(map(bare_text, call.args))] == []


def test_the_only_plain_value_error_is_a_programmer_s():
    assert [path for path, _call in calls("ValueError")] == ["activities/framework/activity.py"]


def test_activities_catch_only_refusals():
    others = [
        path
        for path, handler in nodes(ast.ExceptHandler)
        if path.startswith("activities")
        and ast.unparse(handler.type) not in ("Refusal", "Unavailable", "Doubt")
    ]
    # A damaged record or finished game can fail in any way, and so can a typed date.
    finished = {f"activities/finished/{name}.py" for name in ("entry", "sheets", "paper")}
    assert set(others) - finished == {"activities/framework/record.py"}


def test_one_module_formats_numbers():
    formatting = {path for path, node in nodes(ast.FormattedValue) if node.format_spec}
    for_machines = {
        "activities/framework/link_code.py",  # a checksum
        "activities/practice/answer.py",  # the answer in the page
        "classroom/homework/moodle.py",  # an answer for Moodle to read
        "play/saving.py",  # a checksum
        "support/cache.py",  # a file's name
        "zehntausend/solver/duel_table.py",  # a fault of the solver
    }
    assert formatting - for_machines == {"wording/numbers.py"}


def test_case_is_changed_only_in_what_a_reader_has_typed():
    changes = ("lower", "upper", "title", "capitalize", "casefold")
    changing = {path for path, call in nodes(ast.Call) if getattr(call.func, "attr", "") in changes}
    changing.remove("translating/pages.py")  # sorts the glossary
    changing -= {"activities/finished/paper.py", "activities/finished/pictures.py"}  # names
    readers = ("answers/", "spreadsheets/", "statistics/", "classroom/", "support/totals.py")
    assert {path for path in changing if not path.startswith(readers)} == {"support/arguments.py"}


@pytest.mark.parametrize(
    "path",
    [*PACKAGE.glob("activities/static/**/*.*"), *ROOT.glob("book/_static/*.[cj]s*")],
    ids=lambda p: p.name,
)
def test_scripts_and_styles_hold_no_words(path):
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", path.read_text("utf-8"), flags=re.DOTALL)
    assert not re.search(r"""["`][A-Z][a-z]+ [a-z]+|content: "\w|\[aria-label""", code)
    assert not re.search(r"text-transform: (?!none)|to(Upper|Lower)Case", code)


def test_markup_in_a_sentence_escapes_the_rest():
    mixed = paragraph(_("{a} & {b}", a=Html("<b>1</b>"), b="<i>"), "2 < 3")
    assert mixed == "<b>1</b> &amp; &lt;i&gt; 2 &lt; 3"
    assert isinstance(mixed, Html)
    assert all_of(["{a}", "<b>", "c"]) == "{a}, <b> and c"


def extracted():
    return [message for _file, _line, message, *_rest in extract_from_dir(PACKAGE)]


def test_babel_finds_every_sentence():
    # It can lose one that stands among the arguments of another.
    found = {message if isinstance(message, str) else message[0] for message in extracted()}
    marked = calls("_", "N_", "ngettext")
    assert [(path, call.lineno) for path, call in marked if call.args[0].value not in found] == []
