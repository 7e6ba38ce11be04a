"""What is said to a model, and how its answer is told from its reasoning."""

import re

ANSWER_MARK = "Answer:"
ABSTENTION = "That cannot be read from the image."
READ_PROMPT = "Transcribe all the legible text in the image, in reading order."

SYSTEM_PROMPT = f"""\
You read text in images, and report only what the pixels show. Work in five short steps.
1. Look at the whole picture, and say what it is.
2. Find the part that the question is about. Check the edges, the background and small print too.
3. Allow for whatever makes that part hard to read, such as blur, glare, a tilt or something in the way.
4. Say what you see there that settles the question.
5. Give the answer on a new line that starts with "{ANSWER_MARK}".
Copy text as it is printed, even if it looks wrong, and never guess a word that cannot be read.
If what is asked for is absent or illegible, answer: {ABSTENTION}"""

_ENTITY = '{{"id": 0, "label": "header, question, answer or other", "text": ""}}'
_FORM = '{{"entities": [' + _ENTITY + '], "links": [[0, 1]]}}'
# Several wordings for each task, so that a model learns the task and not one sentence.
WORDINGS: dict[str, tuple[str, ...]] = {
    "read": (
        READ_PROMPT,
        "What does the text in this image say?",
        "Write out everything that can be read here, line by line.",
        "Read the image, and do not guess at any word that you cannot make out.",
        "Copy the text exactly as it is printed.",
    ),
    "marked": ("Write {marker} where words cannot be read.", "Mark each illegible stretch with {marker}."),
    "unmarked": ("Leave out any word that you cannot make out.",),
    "translate": (
        "Translate the text in the image into {language}.",
        "What does this say in {language}?",
        "Give a translation into {language} of everything that can be read here.",
    ),
    "spot": (
        'List each legible line as JSON: [{{"text": ..., "box": [x0, y0, x1, y1]}}].',
        'Find and read every line of text. Answer with a JSON list of objects that have "text" and "box".',
        'Give the text and the bounding box of each line, as a JSON list with the keys "text" and "box".',
    ),
    "region": (
        "What is written in the box {box}?",
        "Read the text inside {box}.",
        "Transcribe only the region {box}.",
    ),
    "locate": (
        "Where is the text “{text}”? Answer with [x0, y0, x1, y1].",
        "Give the bounding box of “{text}”.",
        "Find “{text}” in the image, and give its box as a JSON list.",
    ),
    "extract": (
        "Extract the fields of this {kind} as JSON, in this shape: {shape}",
        "Turn this {kind} into JSON like {shape}, with each value as it is printed.",
        "What information does this {kind} hold? Fill in this JSON, and extend its lists as needed: {shape}",
    ),
    "form": (
        f"List this form's entities, and link each question to its answer. Answer in JSON: {_FORM}",
        f"Parse this form into JSON like {_FORM}, with a link from each key to its value.",
    ),
    "table": (
        "Convert the table to HTML.",
        "Write this table in HTML, with its merged cells.",
        "Give the table's structure and content as HTML.",
    ),
    "formula": (
        "Write the mathematics in the image as LaTeX, a formula to a line.",
        "Convert each formula to LaTeX.",
        "What is the LaTeX for what is written here? Put each formula on its own line.",
    ),
    "markdown": (
        "Convert this page to Markdown.",
        "Write the document as Markdown, keeping its headings, lists and tables.",
        "Give this page's content in Markdown, in reading order.",
    ),
    "value": (
        "What is given for “{key}”?",
        "What is the value of “{key}”?",
        "Read the entry that belongs to “{key}”.",
    ),
    "total.value": ("What is the total?", "How much does this {kind} come to?"),
    "dose.value": ("What is the dose?", "How should this medicine be taken?"),
    "expiry.value": ("When does it expire?", "By what date should it be used?"),
    "dearest": ("Which item is the dearest?", "What has the highest price on this {kind}?"),
    "cheapest": ("Which item is the cheapest?", "What has the lowest price on this {kind}?"),
    "contact": (
        "What {thing} is shown?",
        "Read the {thing} on this {kind}.",
        "Give the {thing} in the image.",
    ),
}

_ANSWER = re.compile(rf"(?:^|\n)[ \t*]*(?:5\.\s*)?{ANSWER_MARK}\**")


def with_reasoning(reasoning: str, answer: str) -> str:
    return f"{reasoning}\n{ANSWER_MARK} {answer}"


def final_answer(reply: str) -> str:
    """What follows the first answer mark, or the whole reply if it has none."""
    return _ANSWER.split(reply, maxsplit=1)[-1].strip()
