import pytest
import yaml

import ocrgen
from ocrgen.cli.main import run
from ocrgen.shards import licences


@pytest.mark.parametrize(
    ("name", "licence", "shared_as", "commercial", "credited"),
    [
        ("Noto Sans", "OFL-1.1", "mit", "allowed.", False),
        ("Mine", "https://openfontlicense.org", "mit", "allowed.", False),
        ("t5", "apache-2.0", "mit", "allowed.", False),
        ("opus-mt", "cc-by-4.0", "cc-by-4.0", "allowed.", True),
        ("Wikipedia", "CC BY-SA 3.0", "cc-by-sa-4.0", "allowed.", True),
        ("FineWeb", "ODC-By-1.0", "odc-by", "allowed.", True),
        ("your text", "your own", "other", "allowed, as far as your rights", False),
        ("OPUS", "unknown", "other", "not known", False),
        ("Mine", "No copying is permitted", "other", "not known", False),
        ("stabilityai/sd-turbo", "not stated", "other", "restricted by stabilityai/sd-turbo", True),
        ("tiny-sd", "creativeml-openrail-m", "other", "restricted", False),
        ("nllb", "cc-by-nc-4.0", "other", "not allowed by nllb", True),
        ("Mine", "https://creativecommons.org/licenses/by-nc-sa/4.0/", "other", "not allowed", True),
    ],
)
def test_the_strictest_input_decides(name, licence, shared_as, commercial, credited):
    inputs = {"text": {"phrasebook": "MIT"}, "other": {name: licence}}
    verdict, _, *credits = licences.summary(inputs)
    assert licences.output_licence(inputs) == shared_as
    assert verdict.startswith(f"Commercial use: {commercial}")
    assert [name in credit for credit in credits] == [True] * credited


def test_the_card_and_a_dry_run_give_the_terms_and_the_credits(tmp_path, capsys):
    ocrgen.generate("words", tmp_path / "data", 2, workers=1, lang="en")
    card = (tmp_path / "data/README.md").read_text("utf-8")
    assert yaml.safe_load(card.split("\n---")[0])["license"] == "cc-by-sa-4.0"
    assert (
        run(
            [
                *["generate", "words", "--lang", "en", "--count", "2", "--dry-run", "--out"],
                str(tmp_path / "dry"),
            ]
        )
        == 0
    )
    for text in (card, capsys.readouterr().out):
        for part in ("Commercial use: allowed.", "Robyn Speer", "SUBTLEX", "share alike"):
            assert part in text
