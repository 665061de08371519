"""One homework in the teacher's list, with all that belongs to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dicebook.activities.classroom.spreadsheet_activity import choices_memo, recall_choices
from dicebook.activities.framework.activity import Memo
from dicebook.classroom.homework.class_list import ClassList
from dicebook.classroom.homework.homework import Homework, plan_of, planned
from dicebook.classroom.homework.marking import HandPoints, group_key
from dicebook.classroom.homework.names import key_of
from dicebook.classroom.homework.plan import Plan
from dicebook.spreadsheets.choices import Choices
from dicebook.support.refusal import quoted
from dicebook.wording.sentences import _, paragraph


@dataclass(frozen=True)
class HomeworkEntry:
    number: int
    """Counted from 0, and never given twice."""
    homework: Homework
    is_used: bool = False
    """Whether it has ever been printed, passed on or marked. Then its sheets never change."""
    answers: Memo = field(default_factory=dict)
    """A `text`, or a file's `name` and base64 `content`."""
    choices: Choices = field(default_factory=Choices)
    """What the teacher has settled about the rows and columns of the answers."""
    rulings: Mapping[str, str] = field(default_factory=dict)
    points: HandPoints = field(default_factory=dict)
    has_room: bool = True
    """False if the answers would make the record too large, and are left out of it."""

    @classmethod
    def recall(cls, memo: Memo) -> "HomeworkEntry":
        return cls(
            int(memo["number"]),
            planned(Plan.from_json(memo["plan"]), memo["names"]),
            memo["used"],
            dict(memo["answers"]),
            recall_choices(memo["table"]),
            dict(memo["rulings"]),
            dict(memo["points"]),
        )

    def memo(self) -> Memo:
        return {
            "number": self.number,
            "plan": self.plan.as_json(),
            "names": list(self.homework.names),
            "used": self.is_used,
            "answers": self.answers if self.has_room else {},
            "table": choices_memo(self.choices),
            "rulings": self.rulings,
            "points": self.points,
        }

    @property
    def plan(self) -> Plan:
        return plan_of(self.homework)

    @property
    def label(self) -> str:
        return _(
            "{number}. {word} (check number: {check}; students: {students})",
            number=self.number + 1,
            word=self.plan.title or self.plan.secret,
            check=self.plan.check,
            students=len(self.homework.names),
        )

    def with_names(self, names: str) -> tuple["HomeworkEntry", str]:
        """With another class list, and what has become of the points of those who left it.

        A name that is only corrected keeps its points and its group.
        """
        homework = planned(self.plan, names)
        before, now = ({key_of(n): n for n in one.names} for one in (self.homework, homework))
        added = ClassList({key: name for key, name in now.items() if key not in before})
        points, rulings, notes = dict(self.points), dict(self.rulings), []
        for key, old in ((key, name) for key, name in before.items() if key not in now):
            meant = added.match(old).names or added.nearest(old)
            if len(meant) == 1 and key_of(new := meant[0]) not in points:
                if group := rulings.pop(group_key(old), None):
                    rulings[group_key(new)] = group
                if key in points:
                    points[key_of(new)] = points.pop(key)
                    notes.append(
                        _(
                            "The points of {old} now count for {new}.",
                            old=quoted(old),
                            new=quoted(new),
                        )
                    )
            elif key in points:
                notes.append(
                    _("The points of {old} count again if that name comes back.", old=quoted(old))
                )
        return replace(self, homework=homework, points=points, rulings=rulings), paragraph(*notes)

    def is_continued_by(self, homework: Homework) -> bool:
        """Whether that has the same sheets for this class, with students added but none gone."""
        before, now = (set(map(key_of, one.names)) for one in (self.homework, homework))
        return (
            self.plan.sheets_follow_from == plan_of(homework).sheets_follow_from and before <= now
        )
