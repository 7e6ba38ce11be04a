import gzip
import json
import pickle

import pytest
from corpus_kit import rows
from hypothesis import given, settings
from hypothesis import strategies as st

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.content import Locale
from ocrgen.text.corpus import Corpus, pairing, tables
from ocrgen.text.corpus.decoding import read_lines
from ocrgen.text.corpus.passages import cleaned
from ocrgen.text.settings import TextSettings

ROWS = [{"en": "Exit, left", "de": "Ausgang, links"}, {"en": 'Say "hi"', "de": "Grüß dich"}]
TSV = 'Exit, left\tAusgang, links\nSay "hi"\tGrüß dich\n'
CSV = '"Exit, left","Ausgang, links"\n"Say ""hi""",Grüß dich\n'
SAVED = {
    "plain.tsv": f"en\tde\n{TSV}".encode(),
    "headless.tsv": TSV.encode(),
    "headless-titled.tsv": f"Signs\t\n{TSV}".encode(),
    "headless.csv": CSV.encode(),
    "excel.txt": 'EN\tDE\r\n"Exit,\nleft"\tAusgang, links\r\n"Say ""hi"""\tGrüß dich\r\n'.encode("utf-16"),
    "headless.txt": TSV.replace("\n", "\r").encode(),
    "titled.csv": f"My signs,\n,\n\n En ,German\n{CSV},\n".encode("utf-8-sig"),
    "semicolons.csv": 'id;en;url;de\n1;Exit, left;x;Ausgang, links\n2;"Say ""hi""";y;Grüß dich'.encode(),
    "packed.TSV.gz": gzip.compress(f"en-GB\tde_de\n{TSV}".encode()),
    "rows.jsonl": "\n\n".join(json.dumps({"id": str(i), **row}) for i, row in enumerate(ROWS)).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(opened, tmp_path, name):
    assert rows(opened(name, SAVED[name], targets=["de"])) == ROWS
    assert list(tables.read_table(tmp_path / name, ["en"], ["de"])) == ROWS


def test_stray_quotes_swallow_no_rows(opened):
    corpus = opened("a.tsv", 'One\t"Eins\nTwo"\tZwei\n"Three"\tDrei\n', targets=["de"])
    assert [row["en"] for row in rows(corpus)] == ["One", 'Two"', '"Three"']


@pytest.mark.parametrize("first", ["no\tsi", "no\tno", "it\tes"])
def test_short_words_in_the_first_row_are_data(opened, first):
    assert opened("a.tsv", f"{first}\nwater\tagua\n", targets=["pt"]).size("en") == 2


@pytest.mark.parametrize("first", ["and\ten", "in\ten", "to\ten", "English\tEngels", "Dutch\tNederlands"])
def test_a_first_row_that_could_be_a_header_or_text_is_refused(opened, first):
    table = f"{first}\nhouse\thuis\n"
    with pytest.raises(OcrgenError, match="could be a header or text"):
        opened("a.tsv", table, targets=["nl"])
    pairs = [dict(zip(("en", "nl"), line.split("\t"), strict=True)) for line in table.splitlines()]
    assert rows(opened("b.tsv", f"en\tnl\n{table}", targets=["nl"])) == pairs
    assert rows(opened("c.tsv", f"dog\thond\n{table}", targets=["nl"]))[1:] == pairs


@pytest.mark.parametrize(
    "table", ["key,en\nway_out,Exit", "en,Notes\nExit,a door", "ref,en\nA7,Exit", "es,en\nSalida,Exit"]
)
def test_a_plain_header_need_not_name_the_target(opened, table):
    assert [row["en"] for row in rows(opened("a.csv", table, targets=["nl"]))] == ["Exit"]


def test_an_id_column_is_indonesian_only_if_it_holds_text(opened):
    assert opened("a.csv", "id,en,ZH_hant\n1,Exit,出口\n", langs=()).languages == ("en", "zh-Hant")
    assert opened("b.csv", "id,en\nPintu keluar,Exit\n", langs=()).languages == ("id", "en")


def test_plain_text_is_cleaned_and_counted(opened):
    corpus = opened("a.txt", "a\u200e  ﬁ\n\n e\u0301 \n", langs=())
    assert rows(corpus, "und") == [{"und": "a fi"}, {"und": "é"}]
    assert corpus.characters("und") == {" ": 1, "a": 1, "f": 1, "i": 1, "é": 1}


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("ae \t\n\u0301\u200c\u200e\xa0ﬁمक़\ud800", max_size=8), max_size=5))
def test_batches_are_cleaned_as_single_texts_are(cells):
    assert cleaned(cells) == [clean(cell) for cell in cells]


@pytest.mark.parametrize(
    ("name", "data", "langs", "message"),
    [
        ("a.txt", "café".encode("cp1252") + b" x", ["en"], "--encoding"),
        ("a.txt", "text".encode("utf-16-le"), ["en"], "NUL"),
        ("a.txt", "\n \n", ["en"], "holds no text"),
        ("a.txt", "Exit", ["en", "de"], "could be any of en, de"),
        ("a.txt.gz", gzip.compress(b"Exit" * 99)[:-9], ["en"], "gzip"),
        ("a.tsv", "fr\tde\nSortie\tAusgang", ["en"], "no 'en' text, only fr, de"),
        ("a.csv", "en,de\nExit,Ausgang\nWell, yes,Ja\nIn,Ein", ["en"], "line 3"),
        ("a.csv", 'en,de\n"Exit,Ausgang\nIn,Ein', ["en"], "line 2"),
        ("a.csv", "one,two,three\nred,green,blue", ["en"], "header"),
        ("a.jsonl", '{"en": "Exit"}\n[1]', ["en"], "line 2"),
        ("a.jsonl", '{"body": "Exit"}', ["en"], "columns 'body'.*text.column"),
    ],
)
def test_bad_input_is_named(opened, name, data, langs, message):
    with pytest.raises(OcrgenError, match=message):
        opened(name, data, langs)


@pytest.mark.parametrize("data", ["café x".encode("cp1252"), "text".encode("utf-16-le")])
def test_no_option_is_suggested_where_the_encoding_cannot_be_named(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(OcrgenError, match="save it as UTF-8") as caught:
        list(read_lines(tmp_path / "a.txt"))
    assert "--encoding" not in str(caught.value)


def test_another_encoding_can_be_named(opened):
    assert rows(opened("a.txt", "café".encode("cp1252"), encoding="windows-1252")) == [{"en": "café"}]


@pytest.mark.parametrize("unit", ["Some words. ", "word ", "कि"])
def test_a_huge_line_is_cut_and_nothing_is_lost(opened, unit):
    text = unit * (1_000_000 // len(unit.encode()))
    passages = [row["en"] for row in rows(opened("a.txt", text))]
    assert all(len(passage) <= 1000 and passage.endswith(unit.strip()) for passage in passages)
    assert "".join(passages).replace(" ", "") == text.replace(" ", "")


def test_shares_divide_the_lines(opened):
    text = "\n".join(f"line {i % 150}" for i in range(300))
    train, test = ({row["en"] for row in rows(opened("a.txt", text, share=s))} for s in [(0, 0.8), (0.8, 1)])
    assert not train & test
    assert len(train | test) == 150
    assert 10 < len(test) < 50


def test_a_second_open_reads_no_source_and_a_damaged_index_is_rebuilt(opened, tmp_path, monkeypatch):
    expected = rows(opened("a.tsv", SAVED["plain.tsv"]))
    with monkeypatch.context() as patch:
        patch.delattr(tables, "read_columns")
        assert rows(pickle.loads(pickle.dumps(opened("a.tsv", None)))) == expected
    (index,) = (tmp_path / ".cache").rglob("*.index")
    whole = index.read_bytes()
    for damaged in (b"", whole[:40], b"X" + whole[1:]):
        index.unlink()
        index.write_bytes(damaged)
        assert rows(opened("a.tsv", None)) == expected


def test_a_folder_joins_its_files_but_not_its_notes(opened, tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in {
        "a.csv": "de,en\nEin,In",
        "b.tsv": "en\tfr\nOut\tSortie",
        "README.txt": "Notes",
    }.items():
        (tmp_path / "texts" / name).write_text(text)
    corpus = opened("texts", None)
    assert rows(corpus) == [{"en": "In", "de": "Ein"}, {"en": "Out", "fr": "Sortie"}]
    assert len(corpus.hashes) == 2


def test_sentences_are_paired_only_when_that_is_safe():
    def units(text, translation):
        return pairing.units(text, translation, "en", "de")

    assert units("It rains. We stay.", "Es regnet. Wir bleiben.")[1] == ("We stay.", "Wir bleiben.")
    assert len(units("It rains. We stay.", "Es regnet, wir bleiben.")) == 1
    assert len(units("Yes. We stay at home all day long.", "Ja, wir bleiben zu Hause. Den Tag.")) == 1
    assert units("Exit", "Exit") == [("Exit", "")]
    assert units("12", "12") == [("12", "12")]
    assert set(units("It rains. " * 60 + "It rains.", "Regen.")) == {("It rains.", "")}


def test_draws_keep_their_translations(opened):
    table = "".join(f"Room {i} is free.\tZimmer {i} ist frei.\n" for i in range(50))
    corpus = opened("a.tsv", table, targets=["de"])
    for seed in range(20):
        passage = corpus.paragraph("en", "de", stream(seed), 3)
        assert passage == corpus.paragraph("en", "de", stream(seed), 3)
        assert len(passage.sentences) == 3
        for phrase in [*passage.sentences, corpus.short("en", "de", stream(seed), 20)]:
            assert phrase.say(Locale("en")).split()[1] == phrase.say(Locale("de")).split()[1]
        start = corpus.short("en", "", stream(seed), 8)
        assert start.say(Locale("en")).startswith("Room")
        assert len(start.say(Locale("en"))) <= 8
        assert not start.say(Locale("de"))
        assert [len(corpus.words("en", stream(seed), n).split()) for n in (3, 7)] == [3, 4]


def test_words_without_spaces_are_icus(opened):
    corpus = opened("a.txt", "ฉันรักแมว", ["th"])
    assert {corpus.words("th", stream(seed), 1) for seed in range(30)} == {"ฉัน", "รัก", "แมว"}


def test_a_column_of_row_numbers_is_never_drawn_as_text(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text('ID,Text\n1,"Hello, world."\n2,Good morning.\n')
    assert list(tables.read_table(path, ["en"])) == [{"en": "Hello, world."}, {"en": "Good morning."}]
    path.write_text("1,Hello there.\n2,Good morning.\n")
    with pytest.raises(OcrgenError, match="first column is numbers"):
        list(tables.read_table(path, ["en"], ["de"]))


def test_a_heading_from_parallel_text_is_a_whole_sentence_with_its_translation(tmp_path):
    rows = (f"This is the rather long sentence {n}.\tDas ist der recht lange Satz {n}." for n in range(50))
    (tmp_path / "pairs.tsv").write_text("\n".join(rows))
    corpus = Corpus.open(TextSettings(files=tmp_path / "pairs.tsv"), Cache.at(), ["en"], ["de"])
    assert all(corpus.short("en", "de", stream(n), 20).say(Locale("de")) for n in range(20))


def test_a_few_short_sentences_serve_as_the_headings_of_a_table_of_long_ones(opened):
    long = (f"Clause {n} {'goes on ' * 20}here.\tSatz {n} {'geht weiter ' * 15}hier." for n in range(24))
    short = [f"Clause {n} is rather shorter.\tSatz {n} ist etwas kürzer." for n in range(4)]
    corpus = opened("a.tsv", "\n".join([*long, *short, "No translation.\t"]), targets=["de"])
    headings = (corpus.short("en", "de", stream(n), 20) for n in range(40))
    assert {f"{one.say(Locale('en'))}\t{one.say(Locale('de'))}" for one in headings} == set(short)


def test_rows_with_no_translation_are_drawn_seldom_and_never_get_one(opened):
    table = "\n".join(f"Room {n} is free.\t" + f"Zimmer {n} ist frei." * bool(n % 3) for n in range(30))
    corpus = opened("a.tsv", table, targets=["de"])
    drawn = [corpus.paragraph("en", "de", stream(n), 1).sentences[0] for n in range(600)]
    bare = [int(one.say(Locale("en")).split()[1]) for one in drawn if not one.say(Locale("de"))]
    assert 0 < len(bare) < 30
    assert not any(number % 3 for number in bare)
