"""Measure the translation checks on people's translations, and a model beside `transformers`.

python benchmarks/translation.py checks FOLDER     # of en-LANG.tsv files: English, a tab, the translation
python benchmarks/translation.py model en-de.tsv --model google-t5/t5-small --sentences 200
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

from ocrgen.core.cache import Cache
from ocrgen.core.languages import language
from ocrgen.text.corpus.tables import read_table
from ocrgen.text.translation import Translations, TranslationSettings
from ocrgen.text.translation.checks import fault


def read_pairs(path):
    source, target = path.stem.split("-", 1)
    rows = read_table(path, [source], [target])
    return source, target, [(row[source], row[target]) for row in rows if len(row) == 2]


def measure_checks(folder):
    print("| Language | Pairs | From English | Into English | Failures from English |\n|---|--:|--:|--:|---|")
    for path in sorted(folder.glob("*-*.tsv")):
        source, target, pairs = read_pairs(path)
        there = Counter(fault(own, other, source, target) for own, other in pairs)
        back = Counter(fault(other, own, target, source) for own, other in pairs)
        rates = " | ".join(f"{faults[''] / len(pairs):.1%}" for faults in (there, back))
        reasons = ", ".join(f"{reason} {times}" for reason, times in there.most_common() if reason)
        print(f"| {target} | {len(pairs)} | {rates} | {reasons} |")


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def with_transformers(name, texts, source, target, batch=32):
    """Greedy, in float32, in batches of similar length: the library at its fastest without other tools."""
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name).eval()
    is_t5 = model.config.model_type == "t5"
    prefix = f"translate {language(source).name} to {language(target).name}: " if is_t5 else ""

    def translate():
        ordered, found = sorted(texts, key=len), {}
        for start in range(0, len(ordered), batch):
            part = ordered[start : start + batch]
            inputs = tokenizer([prefix + text for text in part], return_tensors="pt", padding=True)
            tokens = model.generate(**inputs, num_beams=1, max_new_tokens=3 * inputs.input_ids.shape[1] + 16)
            found.update(zip(part, tokenizer.batch_decode(tokens, skip_special_tokens=True), strict=True))
        return [found[text] for text in texts]

    return timed(translate)


def measure_model(path, name, sentences):
    from sacrebleu import corpus_chrf

    source, target, pairs = read_pairs(path)
    texts, references = map(list, zip(*pairs[:sentences], strict=True))
    with tempfile.TemporaryDirectory() as folder:
        translations = Translations(TranslationSettings(translator=f"hf:{name}"), Cache(Path(folder)))
        translations.translate(["The model is loaded before the clock starts."], source, target)
        results, seconds = timed(lambda: translations.translate(texts, source, target))
        _, reading = timed(lambda: [translations.cached(text, source, target) for text in texts])
        model = translations.translator()
        together = model.translate(texts, source, target)
        alone = [model.translate([text], source, target)[0] for text in texts[:100]]
    theirs, their_seconds = with_transformers(name, texts, source, target)
    for who, found, spent in (
        ("ocrgen, failures left empty", [result.text for result in results], seconds),
        ("transformers", theirs, their_seconds),
    ):
        score = corpus_chrf(found, [references]).score
        print(f"{who}: chrF {score:.1f}, {len(texts) / spent:.1f} sentences a CPU second")
    print(f"speed-up {their_seconds / seconds:.2f}; {1e6 * reading / len(texts):.0f} µs to read one back")
    print("failures:", dict(Counter(result.fault for result in results if result.fault)))
    print(
        f"{sum(a != b for a, b in zip(alone, together, strict=False))} of {len(alone)} change when unbatched"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["checks", "model"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--sentences", type=int, default=200)
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"  # before torch is imported; idle threads would count as CPU time
    if arguments.what == "checks":
        measure_checks(arguments.path)
    else:
        measure_model(arguments.path, arguments.model, arguments.sentences)


if __name__ == "__main__":
    main()
