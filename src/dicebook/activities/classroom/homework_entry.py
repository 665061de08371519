"""One homework in the teacher's list, with all that belongs to it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from dicebook.activities.classroom.spreadsheet_activity import choices_memo, recall_choices
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.classroom.homework.homework import MAX_PROBLEMS, Homework
from dicebook.classroom.homework.names import key_of
from dicebook.spreadsheets.choices import Choices
from dicebook.wording.sentences import _, listed


def homework_of(chapters: Collection[int], typed: Mapping[str, str], version: int) -> Homework:
    problems = read_whole(typed["problems"], _("Problems on a sheet"), 1, MAX_PROBLEMS)
    return Homework(chapters, problems, typed["secret"], typed["names"], version)


@dataclass(frozen=True)
class HomeworkEntry:
    number: int
    """Counted from 0, and never given twice."""
    homework: Homework
    typed: Mapping[str, str]
    """The fields of the form that made it."""
    answers: Memo = field(default_factory=dict)
    """A `text`, or a file's `name` and base64 `content`."""
    choices: Choices = field(default_factory=Choices)
    """What the teacher has settled about the rows and columns of the answers."""
    rulings: Mapping[str, str] = field(default_factory=dict)
    has_room: bool = True
    """False if the answers would make the record too large, and are left out of it."""

    @classmethod
    def recall(cls, memo: Memo) -> "HomeworkEntry":
        return cls(
            int(memo["number"]),
            homework_of(memo["chapters"], memo["choices"], memo["version"]),
            memo["choices"],
            dict(memo["answers"]),
            recall_choices(memo["table"]),
            dict(memo["rulings"]),
        )

    def memo(self) -> Memo:
        return {
            "number": self.number,
            "version": self.homework.version,
            "chapters": list(self.homework.chapters),
            "choices": self.typed,
            "answers": self.answers if self.has_room else {},
            "table": choices_memo(self.choices),
            "rulings": self.rulings,
        }

    @property
    def label(self) -> str:
        return _(
            "{number}. {word} (chapters: {chapters}; students: {students})",
            number=self.number + 1,
            word=self.homework.secret,
            chapters=listed(map(str, self.homework.chapters)),
            students=len(self.homework.names),
        )

    def is_continued_by(self, homework: Homework) -> bool:
        """Whether that has the same sheets for this class, with students added but none gone."""
        own, other = (
            (one.version, one.chapters, one.problems, key_of(one.secret))
            for one in (self.homework, homework)
        )
        before, now = (set(map(key_of, one.names)) for one in (self.homework, homework))
        return own == other and before <= now
