"""What is said to a model, and how its answer is told from its reasoning."""

import re

ANSWER_MARK = "Answer:"
ABSTENTION = "That cannot be read from the image."
READ_PROMPT = "Transcribe all the legible text in the image, in reading order."
TRANSLATE_PROMPT = "Translate the text in the image into {language}."

SYSTEM_PROMPT = f"""\
You read text in images, and report only what the pixels show. Work in five short steps.
1. Look at the whole picture, and say what it is.
2. Find the part that the question is about. Check the edges, the background and small print too.
3. Allow for whatever makes that part hard to read, such as blur, glare, a tilt or something in the way.
4. Say what you see there that settles the question.
5. Give the answer on a new line that starts with "{ANSWER_MARK}".
Copy text as it is printed, even if it looks wrong, and never guess a word that cannot be read.
If what is asked for is absent or illegible, answer: {ABSTENTION}"""

_ANSWER = re.compile(rf"(?:^|\n)[ \t*]*(?:5\.\s*)?{ANSWER_MARK}\**")


def with_reasoning(reasoning: str, answer: str) -> str:
    return f"{reasoning}\n{ANSWER_MARK} {answer}"


def final_answer(reply: str) -> str:
    """What follows the first answer mark, or the whole reply if it has none."""
    return _ANSWER.split(reply, maxsplit=1)[-1].strip()
