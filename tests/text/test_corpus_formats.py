"""A file is read right or refused, and whatever is cut, joined or left out is counted."""

import bz2
import gzip
import json
import lzma

import pyarrow
import pytest
from corpus_kit import parquet, rows, texts

from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import join_sentences
from ocrgen.core.seeds import stream
from ocrgen.text.content import Locale

TEXTS = ["Hello there.", "Good morning, all."]
OBJECTS = [{"id": f"doc-{n}", "text": text, "meta": {"url": "x"}} for n, text in enumerate(TEXTS)]
JSON_LINES = "\n".join(map(json.dumps, OBJECTS)).encode()
PLAIN = "\n".join(TEXTS).encode()
PAIRS = [{"en": "Go.", "de": "Geh."}, {"en": "Run!", "de": "Lauf!"}]
NUMBERED = "7\teng\tHello there.\n8\teng\tGood morning, all.\n"
CREDITED = "Go.\tGeh.\tCC-BY 2.0 (France) Attribution\nRun!\tLauf!\tCC-BY 2.0 (France) Attribution\n"
READ = {
    "lines.json.gz": (gzip.compress(JSON_LINES), {}),
    "lines.jsonl.zst": (pyarrow.compress(JSON_LINES, "zstd", asbytes=True), {}),
    "plain.txt.xz": (lzma.compress(PLAIN), {}),
    "plain.en.bz2": (bz2.compress(PLAIN), {}),
    "lines.jsonl": (JSON_LINES, {}),
    "list.json": (json.dumps(OBJECTS, indent=2), {}),
    "strings.json": (json.dumps(TEXTS), {}),
    "keyed.json": (json.dumps({"version": 1, "data": OBJECTS}), {}),
    "article.jsonl": (json.dumps({"Text": "\n\n".join(TEXTS)}), {}),
    "nested.jsonl": (json.dumps({"page": {"body": TEXTS}}), {"column": "page.body"}),
    "suffixless": (JSON_LINES, {"format": "json"}),
    "table.PARQUET": (parquet(OBJECTS), {}),
    "chosen.parquet": (parquet([{"text": "x", "body": text} for text in TEXTS]), {"column": "body"}),
    "listed.parquet": (parquet([{"score": 0.5, "sentence": TEXTS}]), {}),
    "one.csv": ('Text\nHello there.\n"Good morning, all."\n', {}),
    "titled.csv": ("My sentences\n\nid;text\n1;Hello there.\n2;Good morning, all.\n", {}),
    "words.csv": ('filename,words\na.png,Hello there.\nb.png,"Good morning, all."\n', {"column": "Words"}),
    "fenced.tsv": ("```tsv\nid\ttext\n1\tHello there.\n2\tGood morning, all.\n```", {}),
    "coloured.txt": ("\x1b[1;32mHello there.\x1b[0m\nGood morning, all.", {}),
    "web.txt": (
        "Hello there.\nSee www.a.example.\nHello there. Good morning, all.\nПривет.",
        {"clean": True},
    ),
    "numbered.tsv": (NUMBERED, {"column": 3}),
    "named.csv": (NUMBERED, {"columns": "id,lang,text"}),
}
REFUSED = [
    ("a.tsv", NUMBERED, "names no language.*text.columns"),
    ("a.tsv", "7\ten\tHello there.", "names no language"),
    ("a.tsv", "en\tHello\nde\tHallo\nfr\tSalut", "language tags"),
    ("a.tsv", "Hello there\teng\nGood day\teng", "language tags"),
    ("a.txt", NUMBERED, "tabs between columns"),
    ("a.txt", CREDITED, "tabs between columns.*text.columns"),
    ("a.txt", "Apples\tfour pounds\nPears\tone pound", "tabs between columns.*text.format=plain"),
    ("a.csv", "filename,words\na.png,Hello\nb.png,there", "columns 'filename', 'words'.*text.column"),
    ("a.csv", "id,text,content\n1,Hello,there", "columns 'text', 'content'.*text.column"),
    ("a.csv", "id,text,lang\n1,Hallo,de", "1 rows in other languages"),
    ("a.rtf", "anything", r"\.rtf file"),
    ("a.tmx.gz", gzip.compress(b"<tmx>"), r"\.tmx file"),
    ("a.txt", "{\\rtf1\\ansi Hello}", "RTF"),
    ("a.txt", '<?xml version="1.0"?>\n<tmx>', "XML"),
    ("a", "%PDF-1.4\n1 0 obj", "PDF"),
    ("a.csv", "\n<!DOCTYPE html>\n<p>Sign in", "web page"),
    ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nHello", "subtitles"),
    ("a.txt", JSON_LINES, "holds JSON"),
    *(
        (name, "version https://git-lfs.example/spec/v1\nsize 9", "git lfs pull")
        for name in ("a.txt", "a.parquet")
    ),
    ("a.json", json.dumps(OBJECTS)[:-9], "not a valid JSON"),
    ("a.parquet", parquet(OBJECTS)[:-9], "not a whole Parquet"),
    ("a.parquet", parquet([{"score": 0.5}]), "holds no text"),
    ("a.txt.zst", pyarrow.compress(PLAIN * 9, "zstd", asbytes=True)[:-5], "not a whole zstd"),
    ("a.txt.xz", PLAIN, "not a whole xz"),
]


@pytest.mark.parametrize("name", READ)
def test_the_text_is_read_and_nothing_else(opened, name):
    data, options = READ[name]
    assert rows(opened(name, data, **options)) == [{"en": text} for text in TEXTS]


@pytest.mark.parametrize(("name", "data", "message"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_in_doubt_is_refused(opened, name, data, message):
    with pytest.raises(OcrgenError, match=message):
        opened(name, data)


@pytest.mark.parametrize(("name", "data"), [("a.csv", "id,text\n1,x"), ("a.jsonl", JSON_LINES)])
def test_a_missing_column_is_named_with_those_that_exist(opened, name, data):
    with pytest.raises(OcrgenError, match="no column 'body'.*'id', 'text'"):
        opened(name, data, column="body")


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("a.txt", CREDITED, {"columns": "en,de,credit"}),
        ("a.parquet", parquet([{"id": "1", "translation": pair} for pair in PAIRS]), {}),
        ("a.json", json.dumps([{"translation": pair} for pair in PAIRS]), {}),
        ("a.tsv", "Go.\tGeh.\nGo.\tLos.\nStop.\tStop.\nRun!\tLauf!", {"clean": True}),
        ("a.csv", "text,de\nGo.,Geh.\nRun!,Lauf!", {}),
    ],
    ids=range(5),
)
def test_parallel_text_keeps_its_translations(opened, name, data, options):
    assert rows(opened(name, data, targets=["de"], **options)) == PAIRS


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_each_row_is_in_the_language_that_it_names(opened, suffix):
    given = {"Hello": "en", "Hallo": "deu", "你好": "cmn_Hani", "Servus": "German", "Huh": "?"}
    table = [{"id": n, "text": text, "lang": lang} for n, (text, lang) in enumerate(given.items())]
    data = {
        "csv": "id,text,lang\n" + "\n".join("{id},{text},{lang}".format(**row) for row in table),
        "jsonl": "\n".join(map(json.dumps, table)),
        "parquet": parquet(table),
    }[suffix]
    corpus = opened(f"a.{suffix}", data, langs=())
    found = {lang: texts(corpus, lang) for lang in corpus.languages}
    assert found == {"en": ["Hello"], "de": ["Hallo", "Servus"], "zh": ["你好"]}
    german = opened(f"a.{suffix}", None, langs=["de"])
    assert german.columns == ("de",)
    assert german.contents.passed_over == {
        "rows with columns that are not drawn ('id')": 5,
        "rows in other languages than --lang, which are left out": 2,
        "rows that name no known language, which are left out": 1,
    }
    assert opened(f"a.{suffix}", None, language_column="none").size("en") == 5


@pytest.mark.parametrize("name", ["plates.txt", "plates.csv"])
def test_number_plates_are_not_language_tags(opened, name):
    plates = ["AB-123-CD", "KL-789-MN", "EN-456-GH", "DE-123"]
    assert texts(opened(name, "\n".join(plates))) == plates


def test_the_plain_format_draws_any_lines_as_they_stand(opened):
    corpus = opened("a.md", "<?xml x\nApples\tfour pounds", format="plain")
    assert texts(corpus) == ["<?xml x", "Apples four pounds"]


@pytest.mark.parametrize(
    ("name", "data", "what"),
    [
        ("a.txt", "One\nTwo\nA\tB", "lines with a tab"),
        ("a.txt", "Long. " * 200, "cut into passages"),
        ("a.tsv", "Go away.\tGeh weg.", "not drawn"),
        ("a.tsv", "Signs\nen\tde\nGo.\tGeh.", "above a table"),
        ("a.tsv", "en\tde\nGo.\t" + "Geh. " * 1300, "lose their translation"),
        ("a.csv", 'en,de\n"Go\naway",Geh', "lines are joined"),
        ("a.jsonl", '{"text": "Go"}\n{"text": null}', "no text"),
    ],
    ids=range(7),
)
def test_what_is_cut_joined_or_left_out_is_counted(opened, name, data, what):
    for given in (data, None):  # the cache keeps the counts
        counts = opened(name, given).contents.passed_over
        assert [count for reason, count in counts.items() if what in reason] == [1]


def test_the_other_files_of_a_folder_are_counted(opened, tmp_path):
    (tmp_path / "set").mkdir()
    for name in ("a.txt", "b.docx", "dataset_info.json", ".hidden"):
        (tmp_path / "set" / name).write_text("Hello")
    corpus = opened("set", None)
    assert (texts(corpus), list(corpus.contents.passed_over.values())) == (["Hello"], [2])


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "It fell in 1850.[1] It rose."),
        ("en", "Stop!Go on (now.)[2][3] Yes?No."),
        ("ja", "倒れた。[1]また建った。「はい。」と言った。"),
    ],
)
def test_a_passage_is_drawn_unchanged(opened, lang, text):
    drawn = opened("a.txt", text, [lang]).paragraph(lang, "", stream(0), 9).sentences
    assert join_sentences((one.say(Locale(lang)) for one in drawn), lang) == text
