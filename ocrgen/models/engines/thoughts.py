"""Telling a thinking model's thoughts from its answer."""

# How thoughts open and close: in Qwen, InternVL and most others; in Gemma 4; in Mistral's models.
_MARKS = {"<think>": "</think>", "<|channel>": "<channel|>", "[THINK]": "[/THINK]"}
TAGS = (*_MARKS, *_MARKS.values())


def left_open(prompt: str) -> str:
    """The tag that opens the thoughts, if a formatted prompt ends with one, and otherwise nothing."""
    return next((opening for opening in _MARKS if prompt.rstrip().endswith(opening)), "")


def closed(prompt: str) -> str:
    """The formatted prompt, with any thoughts that it opens closed at once."""
    opening = left_open(prompt)
    return f"{prompt}{_MARKS[opening]}" if opening else prompt


def without_thoughts(reply: str) -> str:
    """What follows the thoughts, or nothing if they never end. Their opening tag may be missing."""
    for opening, closing in _MARKS.items():
        if closing in reply:
            return reply.partition(closing)[2].lstrip()
        if reply.lstrip().startswith(opening):
            return ""
    return reply
