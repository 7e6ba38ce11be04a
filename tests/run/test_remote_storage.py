import contextlib
import errno
import functools
import hashlib
import http.server
import logging
import threading

import fsspec
import pytest

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.shards import store
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.verifying import verify


@pytest.fixture
def bucket(monkeypatch):
    servers = pytest.importorskip("moto.server")
    pytest.importorskip("s3fs")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = servers.ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    settings = {
        "AWS_ENDPOINT_URL": "http://{}:{}".format(*server.get_host_and_port()),
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_PROXY": "127.0.0.1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    files = fsspec.filesystem("s3", skip_instance_cache=True, use_listings_cache=False)
    files.mkdir("bucket")
    yield files
    server.stop()


@pytest.mark.slow
def test_s3_holds_the_same_bytes_and_can_be_mended_and_streamed(run, unbroken, bucket):
    url = "s3://bucket/v1.2 é"
    run.generate(url, workers=2)
    bucket.pipe_file(f"{url}/shard-000003.tar", bucket.cat_file(f"{url}/shard-000003.tar")[:5000])
    with pytest.raises(OcrgenError, match=r"shard-000003\.tar"):
        list(ocrgen.load(url, decode=False))
    assert run.generate(url).drawn == run.shard_size
    found = {
        path.split("é/")[1]: hashlib.sha256(bucket.cat_file(path)).hexdigest() for path in bucket.find(url)
    }
    assert found == unbroken
    assert verify(url, 1).faults == []
    assert next(iter(ocrgen.load(url, rank=1, world_size=2))).to_dict()["index"] == run.count // 2
    with pytest.raises(OcrgenError, match="another run"):
        run.generate(url, seed=1)
    bucket.pipe_file(f"{url}/shard-000003.tar", b"shorter than where the sample starts")
    with pytest.raises(OcrgenError, match=r"shard-000003\.tar is missing, truncated"):
        StoredDataset(url).members(350)
    with pytest.raises(FileNotFoundError):
        run.generate("s3://mistyped/data")
    assert not bucket.exists("mistyped")


@pytest.mark.parametrize("refusal", [errno.ENOSYS, errno.EINVAL])
def test_a_store_without_conditional_writes_can_be_written_and_resumed(run, tmp_path, monkeypatch, refusal):
    memory = type(fsspec.filesystem("memory"))
    pipe_file = memory.pipe_file

    def plain_only(files, path, data, mode="overwrite"):
        if mode == "create":
            raise OSError(refusal, "as s3fs reports it")
        pipe_file(files, path, data)

    monkeypatch.setattr(memory, "pipe_file", plain_only)
    url = f"memory://{tmp_path.name}"
    assert [run.generate(url, count, shard_size=10).drawn for count in (10, 20)] == [10, 10]


@contextlib.contextmanager
def served(folder, statuses):
    """It ignores ranges. Requests for a shard get the given statuses first."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def send_head(self):
            if statuses and self.path.endswith(".tar"):
                return self.send_error(statuses.pop(0))
            return super().send_head()

    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_a_busy_web_server_that_ignores_ranges_gives_the_right_samples(run, tmp_path, monkeypatch):
    pytest.importorskip("aiohttp")
    monkeypatch.setattr(store, "RETRY_PAUSES", (0, 0))
    run.generate(tmp_path, 3)
    statuses = [503] * 4
    with served(tmp_path, statuses) as url:
        assert StoredDataset(url).members(1) == StoredDataset(tmp_path).members(1)
        statuses.append(403)
        with pytest.raises(OcrgenError, match="refuses access"):
            StoredDataset(url).members(1)


def test_passing_errors_are_retried_and_lasting_ones_reported(run, tmp_path, monkeypatch):
    memory = type(fsspec.filesystem("memory"))
    put_file, failures = memory.put_file, [2]

    def flaky(files, source, path, **options):
        if failures[0]:
            failures[0] -= 1
            files.pipe_file(path, b"half")
            raise ConnectionResetError("reset by peer")
        put_file(files, source, path, **options)

    monkeypatch.setattr(memory, "put_file", flaky)
    monkeypatch.setattr(store, "RETRY_PAUSES", (0, 0))
    url = f"memory://{tmp_path.name}"
    run.generate(url, 20, shard_size=10)
    assert verify(url, 1) == (20, 2, [])
    failures[0] = 3
    with pytest.raises(OcrgenError, match="keeps failing: reset by peer"):
        run.generate(url, 30, shard_size=10)
    assert verify(url, 1) == (20, 2, [])


@pytest.mark.parametrize("overtaken_at", [1, 10, 15])
def test_a_run_that_a_larger_one_overtakes_stops_and_leaves_the_larger_whole(run, tmp_path, overtaken_at):
    url, larger = f"memory://{tmp_path.name}", []

    def progress(done, total):
        if done >= overtaken_at and not larger:
            larger.append(run.generate(url, 21, shard_size=10))

    with pytest.raises(OcrgenError, match="already reaches 21 samples"):
        run.generate(url, 15, shard_size=10, progress=progress)
    assert verify(url, 1) == (21, 3, [])
