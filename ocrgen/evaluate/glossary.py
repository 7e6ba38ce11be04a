"""What each measure means, in words for the report."""

HOW_TO_READ = "Figures are percentages, with 95% intervals in brackets. Higher is better, except where noted."
_LOWER = " Lower is better."


def _retrieval(name: str, things: str, right: str = "right") -> dict[str, str]:
    return {
        f"{name}_precision": f"The share of the predicted {things} that are {right}.",
        f"{name}_recall": f"The share of the reference's {things} that were found.",
        f"{name}_f1": f"The harmonic mean of {name}_precision and {name}_recall.",
    }


MEASURES = {
    "completeness": "The share of the reference's text that the answer holds, in any order.",
    "hallucination": "The share of the answer's text that is not in the reference." + _LOWER,
    "cer": "Character error rate: characters to add, remove or change, over the reference's." + _LOWER,
    "wer": "Word error rate: words to add, remove or change, over the reference's." + _LOWER,
    "ar": "Accurate rate: 100 less the character error rate.",
    "cr": "Correct rate: as the accurate rate, but extra characters cost nothing.",
    **_retrieval("word", "words"),
    "one_minus_ned": "Likeness of answer and reference: 100 less their normalised edit distance.",
    "word_accuracy": "The share of answers that are right, ignoring letter case and symbols.",
    "exact": "The share of answers that are exactly right.",
    "bleu1": "BLEU of order 1: the share of translated words that are right, with a penalty for brevity.",
    **_retrieval("detection", "boxes", "right, with an overlap (IoU) of half or more"),
    **_retrieval("spot", "texts with boxes", "right in both"),
    "locate_accuracy": "The share of answers whose box overlaps the true one by half or more (IoU).",
    "locate_iou": "The mean overlap of the answer's box and the true one: intersection over union.",
    "expected_rate": "How often a twin's altered word was read as the word that one would expect." + _LOWER,
    "printed_rate": "How often a twin's altered word was read as it is printed.",
    **_retrieval("entity", "fields", "right in label and text"),
    "entity_one_minus_ned": "Likeness of the fields' texts, by edit distance.",
    **_retrieval("pair", "pairs of key and value"),
    "pair_one_minus_ned": "Likeness of the pairs' texts, by edit distance.",
    "teds": "Likeness of two tables, by tree edit distance, with the cells' text.",
    "teds_s": "Likeness of two tables in structure alone, by tree edit distance.",
    "exprate": "Expression rate: the share of formulas with no wrong LaTeX token.",
    "exprate1": "The share of formulas with at most one wrong token.",
    "exprate2": "The share of formulas with at most two wrong tokens.",
    "exprate3": "The share of formulas with at most three wrong tokens.",
    "abstention": "How often the model said that it cannot read a text that is not legible.",
}
