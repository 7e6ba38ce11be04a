import errno
import json
import os
import shutil

import pytest

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.run import folder
from ocrgen.run.generation import plan
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.verifying import verify
from ocrgen.typeset.catalogue import catalogue


@pytest.fixture(scope="module")
def original(run, tmp_path_factory):
    out = tmp_path_factory.mktemp("small")
    run.generate(out, 40, shard_size=16)
    return out


@pytest.fixture
def small(original, tmp_path):
    return shutil.copytree(original, tmp_path / "small")


def font(name):
    return next(family for family in catalogue() if family.name == name).faces[0].path


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def test_shards_are_full_despite_rejections(run, tmp_path):
    manifest = run.generate(tmp_path, 96, shard_size=16, degrade="heavy").manifest
    assert [shard.count for shard in manifest.shards] == [16] * 6
    assert manifest.rejections


def test_a_finished_run_draws_nothing_and_keeps_an_edited_card(run, small):
    with (small / "README.md").open("a") as card:
        card.write("My notes.")
    before = run.files(small)
    assert run.generate(small, 40, shard_size=None).drawn == 0
    assert run.files(small) == before


def test_a_larger_count_extends_with_the_folders_shard_size(run, small, tmp_path):
    assert run.generate(small, 70, shard_size=None).drawn == 38
    run.generate(tmp_path / "fresh", 70, shard_size=16)
    assert run.files(small) == run.files(tmp_path / "fresh")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"count": 39}, "--count 40"),
        ({"count": 5}, "--count 40"),
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"lang": "ru,en"}, "lang was"),
        ({"set": ["image.quality=80"]}, "image.quality was 90 and is now 80"),
        ({"shard_size": 8}, "--shard-size was 16"),
    ],
)
def test_another_run_is_refused_and_nothing_is_lost(run, original, small, options, named):
    with pytest.raises(OcrgenError, match=named):
        run.generate(small, **{"count": 40, "shard_size": 16, **options})
    assert run.files(small) == run.files(original)


def test_changed_inputs_are_named_and_moved_ones_are_not(run, tmp_path):
    text, face, out = tmp_path / "text.txt", tmp_path / "face.ttf", tmp_path / "out"
    text.write_text("Some words to draw\n")
    shutil.copy(font("Arvo"), face)
    run.generate(out, 4, lang="en", text=text, fonts=face)
    assert str(tmp_path) not in (out / "manifest.json").read_text()
    text = text.rename(tmp_path / "moved.txt")
    assert run.generate(out, 4, lang="en", text=text, fonts=face).drawn == 0
    with pytest.raises(OcrgenError, match="the fonts changed"):
        run.generate(out, 4, lang="en", text=text, fonts=font("Anton"))
    text.write_text("Other words\n")
    with pytest.raises(OcrgenError, match="the text changed"):
        run.generate(out, 4, lang="en", text=text, fonts=face)


def test_a_font_replaced_in_mid_run_stops_the_shard(run, tmp_path):
    face = shutil.copy(font("Arvo"), tmp_path / "face.ttf")

    def replace(done, total):
        if done == 8:
            os.replace(shutil.copy(font("Anton"), tmp_path / "new"), face)

    with pytest.raises(OcrgenError, match="changed during the run"):
        run.generate(tmp_path / "out", 12, shard_size=4, lang="en", fonts=face, progress=replace)
    assert [path.name for path in (tmp_path / "out").glob("*.tar")] == ["shard-000000.tar"]


def test_a_worker_with_other_inputs_refuses_to_draw(tmp_path):
    (text := tmp_path / "text.txt").write_text("Some words to draw\n")
    job, _ = plan(ocrgen.Dataset("words", lang="en", text=text), tmp_path / "out", 4, None, print)
    text.write_text("Other words\n")
    with pytest.raises(OcrgenError, match="a worker differs from the run: the text changed"):
        job.write(0)


def test_a_folder_of_other_files_is_left_alone(run, tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    with pytest.raises(OcrgenError, match="other files"):
        run.generate(tmp_path, 4)
    with pytest.raises(OcrgenError, match="is a file"):
        run.generate(tmp_path / "README.md", 4)
    assert os.listdir(tmp_path) == ["README.md"]


def test_a_second_run_on_a_busy_folder_is_refused(run, tmp_path):
    job, _ = plan(ocrgen.Dataset("words", lang="en,ru"), tmp_path, 4, run.shard_size, print)
    with folder.claimed(job, (0, 1)), pytest.raises(OcrgenError, match="another run is writing"):
        run.generate(tmp_path, 4)


@pytest.mark.parametrize("damage", [flip, os.remove, lambda path: os.truncate(path, 70)])
@pytest.mark.parametrize(
    "name",
    [
        *("shard-000001.tar", "manifest.json", "wids.json"),
        *(".ocrgen/000002.json", ".ocrgen/000000.npz", ".ocrgen/statistics.json"),
    ],
)
def test_generate_mends_what_verify_finds(run, original, small, name, damage):
    damage(small / name)
    try:
        faults = verify(small, 1).faults
    except OcrgenError as error:
        faults = [str(error)]
    assert name in " ".join(faults)
    assert run.generate(small, 40, shard_size=None).drawn <= 16
    assert run.files(small) == run.files(original)


def test_shard_info_alone_shows_whose_folder_it_is(run, original, small):
    for name in ("manifest.json", ".ocrgen/run.json", "README.md"):
        (small / name).write_text("{")
    with pytest.raises(OcrgenError, match="other files"):
        run.generate(small, 40, shard_size=16, seed=1)
    assert run.generate(small, 40, shard_size=16).drawn == 0
    assert run.files(small) == run.files(original)


def test_parts_need_no_order_and_the_last_writes_the_manifest(run, original, tmp_path):
    outcomes = [run.generate(tmp_path, 40, shard_size=16, part=f"{part}/4") for part in (2, 3, 0, 1)]
    assert [outcome.manifest is not None for outcome in outcomes] == [False, False, False, True]
    assert run.files(tmp_path) == run.files(original)


def test_a_part_clears_only_its_own_leftovers(run, small):
    partial = small / ".ocrgen/partial"
    for name in ("shard-000000.tar.a", "000000.json.b", "shard-000001.tar.c", "manifest.json.d"):
        (partial / name).touch()
    run.generate(small, 40, shard_size=16, part="0/2")
    assert sorted(os.listdir(partial)) == ["manifest.json.d", "shard-000001.tar.c"]
    run.generate(small, 40, shard_size=16)
    assert not os.listdir(partial)


def test_splits_share_no_sample(run, original, tmp_path):
    run.generate(tmp_path, 40, split="test")
    train, test = ({members["jpg"] for members in StoredDataset(out).scan()} for out in (original, tmp_path))
    assert len(train | test) == 80
    assert json.loads((tmp_path / "manifest.json").read_bytes())["recipe"]["split"] == "test"


@pytest.mark.parametrize("refusal", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_with_no_flock_another_hosts_killed_run_blocks_nothing(run, tmp_path, monkeypatch, refusal):
    def flock(*arguments):
        raise OSError(refusal, os.strerror(refusal))

    run.generate(tmp_path, 4)
    for name in ("lock-0-of-1", "lock-0-of-2"):
        (tmp_path / ".ocrgen" / name).write_text("4242\nanother-host\n")
    monkeypatch.setattr("fcntl.flock", flock)
    assert run.generate(tmp_path, 8).manifest.count == 8
