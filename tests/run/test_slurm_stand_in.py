"""submitit itself, with shell scripts in place of Slurm's programs."""

import os
import sys

import pytest

from ocrgen.core.errors import OcrgenError
from ocrgen.run import on_slurm

pytest.importorskip("submitit")

RUNS_AT_ONCE = """
for task in 0 1; do
    export SLURM_JOB_ID=8$task SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$task
    (bash "$1"; touch "$HERE/done-$task") >/dev/null 2>&1 &
done
echo Submitted batch job 7
"""
LISTS_THE_RUNNING = """
[ -n "$SQUEUE_STATES" ] && exit
for task in 0 1; do [ -e "$HERE/done-$task" ] || echo RUNNING None; done
"""


@pytest.fixture
def programs(tmp_path, monkeypatch):
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("HERE", str(folder))
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(on_slurm, "_LONGEST_PAUSE", 0.05)

    def write(sbatch="echo Submitted batch job 7", squeue="true"):
        scancel = 'echo "$@" > "$HERE/cancelled"'
        for name, script in {"sbatch": sbatch, "squeue": squeue, "srun": "false", "scancel": scancel}.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        return folder

    return write


@pytest.mark.slow
def test_an_array_gives_the_same_bytes_whatever_squeue_is_set_to_show(run, programs, tmp_path, monkeypatch):
    programs(RUNS_AT_ONCE, LISTS_THE_RUNNING)
    monkeypatch.setenv("SQUEUE_STATES", "PENDING")
    assert run.generate(tmp_path / "there", 30, shard_size=10, executor="slurm", jobs=2).drawn == 30
    run.generate(tmp_path / "here", 30, shard_size=10)
    assert run.files(tmp_path / "there") == run.files(tmp_path / "here")
    assert "wckey" not in (tmp_path / "there/.ocrgen/slurm/7_submission.sh").read_text()


def test_a_refusal_is_said_once(run, programs, tmp_path, capsys):
    programs("echo 'sbatch: error: invalid partition' >&2; exit 1")
    with pytest.raises(OcrgenError, match="invalid partition"):
        run.generate(tmp_path / "out", 1, executor="slurm")
    assert not capsys.readouterr().err


def test_a_task_that_keeps_raising_is_quoted(run, programs, tmp_path):
    from submitit.core.utils import cloudpickle_dump

    traceback = "Traceback (most recent call last):\n  ...\nImportError: no libGL.so.1\n"
    cloudpickle_dump(("error", traceback), tmp_path / "result")
    programs(f'cp "{tmp_path}/result" "$(dirname "$1")/7_0_result.pkl"; echo Submitted batch job 7')
    with pytest.raises(OcrgenError, match=r"keep failing \(ImportError: no libGL\.so\.1\)"):
        run.generate(tmp_path / "out", 1, executor="slurm")


@pytest.mark.parametrize(
    ("squeue", "note"),
    [
        ("echo PENDING Priority; echo PENDING PartitionTimeLimit", "back: PartitionTimeLimit"),
        ("echo 'Unable to contact slurm controller' >&2; exit 1", "Unable to contact"),
    ],
)
def test_a_wait_that_may_never_end_is_explained_and_can_be_stopped(run, programs, tmp_path, squeue, note):
    folder, notes, looks = programs(squeue=squeue), [], iter(range(4))

    def progress(done, total):
        if next(looks, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run.generate(tmp_path / "out", 1, executor="slurm", log=notes.append, progress=progress)
    assert [note in one for one in notes] == [False, True]
    assert (folder / "cancelled").read_text() == "7\n"


def test_a_missing_extra_is_said_before_anything_is_done(run, programs, tmp_path, monkeypatch):
    programs()
    monkeypatch.setitem(sys.modules, "submitit", None)
    with pytest.raises(OcrgenError, match="'slurm' extra"):
        run.generate(tmp_path / "out", 1, executor="slurm")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_password_reaches_the_tasks_and_no_file(run, programs, tmp_path, monkeypatch):
    programs(f'cp -r "$(dirname "$1")" "$HERE/submitted"\n{RUNS_AT_ONCE}', LISTS_THE_RUNNING)
    monkeypatch.chdir(tmp_path)
    url = f"local://{tmp_path}/out?token=top-secret"  # a disk, but through a URL
    assert run.generate(url, 20, shard_size=10, executor="slurm", jobs=2).drawn == 20
    assert list(tmp_path.glob("bin/submitted/*.pkl"))
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"top-secret" in path.read_bytes()]
    assert (tmp_path / "ocrgen-slurm").stat().st_mode & 0o077 == 0
