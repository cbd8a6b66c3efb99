"""The answers about the concurrent and large programs that bench/speed times."""

import pytest

from scale import SECTIONS, real_output

QUESTIONS = [pytest.param(question, id=f"{section}: {question.label}")
             for section, questions in SECTIONS.items() for question in questions]


@pytest.mark.plain_build
@pytest.mark.parametrize("question", QUESTIONS)
def test_the_oracle_decides(loopcheck, program, question):
    arguments = question.arguments(program(question.source.encode()))
    answer = loopcheck(*arguments, "--max-seconds", 60, "--format", "json",
                       stdin=question.stdin()).json()
    if question.answer == "listed":
        assert answer["complete"], answer["reason"]
        # Each of these programs has one output, however it is stalled.
        assert [each["stdout"] for each in answer["outcomes"]] == [real_output(question.source)]
    else:
        assert answer["answer"] == question.answer, answer
