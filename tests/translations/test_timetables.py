"""A lesson's steps fill the time that its page states, which in Japan is a longer one."""

import re

import faithfulness
import pytest
from catalogues import BOOK, PAGES, TRANSLATED

from dicebook.translating.pages import catalogue_path, passages, translator
from dicebook.wording.catalogue import SOURCE

LESSONS = [page.replace("-worksheet", "") for page in PAGES if "-worksheet" in page]
LENGTH = re.compile(r"\*\*[^*\d]+(\d+)(?: minutes| Minuten|分)")


def blocks(lesson, language):
    english = passages(BOOK / lesson)
    if language == SOURCE:
        return [passage.text for passage in english]
    return list(map(translator(catalogue_path(BOOK, language, lesson)), english))


@pytest.mark.parametrize("language", [SOURCE, *TRANSLATED])
@pytest.mark.parametrize("lesson", LESSONS)
def test_the_steps_add_up_to_the_stated_length(lesson, language):
    texts = blocks(lesson, language)
    length = next(int(found[1]) for found in map(LENGTH.match, texts) if found)
    steps = [(int(step[1]), int(step[2])) for step in map(faithfulness.STEP.match, texts) if step]
    starts, ends = zip(*steps, strict=True)
    assert (*starts, length) == (0, *ends)
    assert all(start < end for start, end in steps)


@pytest.mark.parametrize(
    ("english", "language", "right", "wrong"),
    [
        ("School, 45 minutes.", "ja", "高校、50分。", "高校、45分。"),
        ("Two lessons of 45 minutes.", "ja", "50分の授業2回。", "45分の授業2回。"),
        ("Upper school or university, 90 minutes.", "ja", "高校100分、大学90分。", "90分。"),
        ("University, 90 minutes.", "ja", "大学、90分。", "大学、100分。"),
        ("The ride takes 45 minutes.", "ja", "45分かかります。", "50分かかります。"),
        ("**41–45 min:** 30 throws", "ja", "**41〜50分**：30回", "**41〜50分**：40回"),
        ("School, 45 minutes.", "de", "Schule, 45 Minuten.", "Schule, 50 Minuten."),
        ("**41–45 min:** close", "de", "**41–45 min:** Schluss", "**41–50 min:** Schluss"),
    ],
)
def test_only_a_japanese_school_s_minutes_change(english, language, right, wrong):
    assert not list(faithfulness.of_passage(english, None, right, language))
    assert list(faithfulness.of_passage(english, None, wrong, language))
