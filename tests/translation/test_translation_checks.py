import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrgen.core.unicode.cleaning import clean
from ocrgen.text.translation.checks import fault
from ocrgen.text.translation.store import Store


@pytest.mark.parametrize(
    ("text", "translation", "target", "reason"),
    [
        ("sun", "sol sol sol sol", "es", "loop"),
        ("sun", "太陽太陽太陽太陽", "ja", "loop"),
        ("The shop is closed.", "Der Laden ist geschlossen. Der Laden ist geschlossen.", "de", "loop"),
        ("She has lived in India for years.", "Sie lebt in Indien in Indien in Indien.", "de", "loop"),
        ("SOLD OUT OR NOT FOR SALE", "VERKAUFT VERKAUFT NICHT VERKAUFT ODER VERKAUFT", "de", "loop"),
        ("It is very very far from here.", "Es ist sehr sehr sehr sehr sehr sehr weit.", "de", "loop"),
        ("It is very very far.", "Es ist sehr sehr sehr weit.", "de", ""),
        ("Hahaha, good.", "Jajajaja, bien.", "es", ""),
        ("sun", "", "es", "empty"),
        ("sun", "...", "es", "empty"),
        ("sun", "<unk>", "es", "unknown token"),
        ("the sun", "el ⁇", "es", "unknown token"),
        ("Way out", "way out.", "de", "unchanged"),
        ("Way out", "Vykhod", "ru", "wrong script"),
        ("Way out", "でぐち", "zh", "wrong script"),
        ("12.50", "15.20", "de", "changed numbers"),
        ("Total 12.50", "Summe 15.20", "de", "changed numbers"),
        ("Total 12.50", "Summe 50,12", "de", "changed numbers"),
        ("Total 12.50", "Summe 1250", "de", "changed numbers"),
        ("Total 1.05", "Summe 1,5", "de", "changed numbers"),
        ("Gate 5", "Flugsteig", "de", "changed numbers"),
        ("Gate 5", "Flugsteig sechs", "de", "changed numbers"),
        ("Gate", "Flugsteig 5", "de", "changed numbers"),
        ("Gate 5", "6番ゲート", "ja", "changed numbers"),
        ("Exit", "Der Ausgang befindet sich am anderen Ende der Halle", "de", "absurd length"),
        ("Please keep this door closed at all times of the day.", "Zu.", "de", "absurd length"),
        ("Total 1,250.50", "Summe 1.250,50", "de", ""),
        ("Total 1,250.50", "Somme 1 250,50", "fr", ""),
        ("Gate 25", "البوابة ٢٥", "ar", ""),
        ("We open at 9:30", "Ouvert à 9 h 30", "fr", ""),
        ("I have 3 cats.", "Tengo tres gatos.", "es", ""),
        ("We open at 2:30.", "Abrimos a las dos y media.", "es", ""),
        ("We open at 2:30.", "Abrimos a las cinco y media.", "es", "changed numbers"),
        ("Closed in May", "5月は休業", "ja", ""),
        ("Tom has an iPhone.", "У Тома есть iPhone.", "ru", ""),
        ("No, no, no!", "Nein, nein, nein!", "de", ""),
        ("Exit", "Notausgang freihalten", "de", ""),
    ],
)
def test_a_translation_is_judged(text, translation, target, reason):
    assert fault(text, translation, "en", target) == reason


@given(st.text(), st.text(), st.sampled_from(["de", "ja", "ar", "qaa"]))
def test_a_passed_translation_is_neither_empty_nor_its_source(text, translation, target):
    text, translation = clean(text), clean(translation)
    if any(map(str.isalpha, text)) and not fault(text, translation, "en", target):
        assert translation not in ("", text)


def test_writers_share_a_store_and_the_earlier_wins(tmp_path):
    first, second = Store(tmp_path), Store(tmp_path)
    first.add({"sun": "Sonne", "cat": "猫"})
    second.add({"sun": "Sonnenschein", "moon": "Mond"})
    reader = Store(tmp_path)
    assert [reader.get(text) for text in ("sun", "cat", "moon", "star")] == ["Sonne", "猫", "Mond", None]


@pytest.mark.parametrize("kept", [0, 20, -1])
def test_a_damaged_batch_is_passed_over(tmp_path, kept):
    Store(tmp_path).add({"sun": "Sonne"})
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert Store(tmp_path).get("sun") is None
