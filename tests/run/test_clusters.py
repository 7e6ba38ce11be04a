import getpass
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.run.cluster import work
from ocrgen.run.generation import plan
from ocrgen.run.on_ray import private_environment
from ocrgen.run.on_slurm import sbatch_options
from ocrgen.shards.verifying import verify


def test_a_task_that_cannot_see_the_folder_says_so(tmp_path):
    job, _ = plan(ocrgen.Dataset("words", lang="en"), tmp_path / "elsewhere", 4, None, print)
    assert "give a shared folder" in str(work(job, [0], 1))
    assert not (tmp_path / "elsewhere").exists()


def test_sbatch_options():
    given = ["--time=4:00:00", "mem-per-cpu=1G", "exclusive"]
    assert sbatch_options(given) == {"time": "4:00:00", "mem_per_cpu": "1G", "exclusive": True}
    assert sbatch_options({"exclusive": False, "qos": None, "nice": 0}) == {"nice": 0}
    for bad in ("p=cpu", "comment=two\nlines", "array=0-3", "parsable", "clusters=other"):
        with pytest.raises(OcrgenError):
            sbatch_options([bad])


def test_the_environment_is_put_back(monkeypatch):
    monkeypatch.delenv("RAY_AUTH_TOKEN", raising=False)
    before = dict(os.environ)
    with private_environment():
        assert (Path.home() / "ray_bootstrap_config.yaml").exists()
        os.environ["SET_MEANWHILE"] = "kept"
    assert os.environ.pop("SET_MEANWHILE") == "kept"
    assert os.environ == before


@pytest.mark.slow
def test_a_local_ray_gives_the_same_bytes(run, unbroken, tmp_path):
    with private_environment():
        pytest.importorskip("ray")
    process = run.start(tmp_path, "--executor", "ray", "--workers", 1)
    _, errors = process.communicate(timeout=400)
    assert process.returncode == 0, errors
    assert run.files(tmp_path) == unbroken


@pytest.mark.slow
def test_two_ray_nodes_of_which_one_is_killed_give_the_same_bytes(run, unbroken, tmp_path):
    with private_environment():
        nodes = pytest.importorskip("ray.cluster_utils")
        small = {"num_cpus": 1, "object_store_memory": 80 << 20, "node_ip_address": "127.0.0.1"}
        checks = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 1000}
        head = {**small, "include_dashboard": False, "_system_config": checks}
        cluster = nodes.Cluster(initialize_head=True, head_node_args=head)
        try:
            second = cluster.add_node(**small)
            raylet = psutil.Process(second.all_processes["raylet"][0].process.pid)
            as_a_job = os.environ | {"RAY_ADDRESS": cluster.address}
            process = run.start(tmp_path, "--executor", "ray", env=as_a_job)
            run.wait_for(lambda: process.poll() is not None or writes_a_shard(raylet))
            assert process.poll() is None, process.communicate()
            cluster.remove_node(second, allow_graceful=False)
            _, errors = process.communicate(timeout=400)
        finally:
            cluster.shutdown()
    assert process.returncode == 0, errors
    assert run.files(tmp_path) == unbroken


def writes_a_shard(parent):
    try:
        files = [file.path for child in parent.children(recursive=True) for file in child.open_files()]
    except psutil.Error:
        return False
    return any("/partial/shard-" in path for path in files)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def slurm(run, monkeypatch):
    """A one-node cluster of its own, on the loopback address."""
    pytest.importorskip("submitit")
    if not (
        os.environ.get("OCRGEN_TEST_SLURM") and all(map(shutil.which, ("munged", "slurmctld", "slurmd")))
    ):
        pytest.skip("needs OCRGEN_TEST_SLURM=1, root, and Debian's slurm-wlm and munge")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        home.chmod(0o755)
        (home / "key").write_bytes(os.urandom(64))
        (home / "key").chmod(0o600)
        (home / "slurm.conf").write_text(
            f"""ClusterName=test
            SlurmctldHost=localhost(127.0.0.1)
            SlurmctldPort={free_port()}
            SlurmdPort={free_port()}
            CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
            SlurmUser={getpass.getuser()}
            AuthInfo=socket={home}/munge
            StateSaveLocation={home}/state
            SlurmdSpoolDir={home}/spool
            SlurmctldPidFile={home}/controller.pid
            SlurmdPidFile={home}/node.pid
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            MpiDefault=none
            SelectType=select/cons_tres
            SlurmdParameters=config_overrides
            NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
            PartitionName=main Nodes=localhost Default=YES State=UP
            """
        )
        monkeypatch.setenv("SLURM_CONF", str(home / "slurm.conf"))
        places = {"socket": "munge", "key-file": "key", "pid-file": "munge.pid", "seed-file": "seed"}
        daemons = [subprocess.Popen(["munged", "-F", *(f"--{k}={home / v}" for k, v in places.items())])]
        try:
            run.wait_for((home / "munge").exists)
            daemons += (
                subprocess.Popen(["slurmctld", "-D"]),
                subprocess.Popen(["slurmd", "-D", "-N", "localhost"]),
            )
            run.wait_for(
                lambda: any(d.poll() is not None for d in daemons) or "idle" in subprocess.getoutput("sinfo")
            )
            assert all(daemon.poll() is None for daemon in daemons)
            yield
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


@pytest.mark.slow
@pytest.mark.usefixtures("slurm")
def test_slurm_gives_the_same_bytes_when_a_task_is_killed(run, unbroken, tmp_path):
    out = tmp_path / "v1.2 é"
    with pytest.raises(OcrgenError, match=r"sbatch refused.*partition"):
        run.generate(out, executor="slurm", sbatch={"partition": "absent"})
    process = run.start(out, "--executor", "slurm", "--jobs", 2, "--workers", 2, "--sbatch", "time=10")
    array = process.stderr.readline().split()[3]
    run.wait_for(lambda: process.poll() is not None or (out / "shard-000001.tar").exists())
    subprocess.run(["scancel", "--full", "--signal=KILL", f"{array}_1"], check=True)
    _, errors = process.communicate(timeout=400)
    assert process.returncode == 0, errors
    assert "with 1 task" in errors
    assert run.files(out) == unbroken
    assert verify(out, 1).faults == []
