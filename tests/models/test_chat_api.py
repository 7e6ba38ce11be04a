"""The ways in which real chat servers depart from the plain case."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from ocrgen.core.errors import OcrgenError
from ocrgen.models.engines import Engine, EngineSettings, Request, open_engine, served

IMAGE = np.zeros((8, 8, 3), np.uint8)
SILENCE = None


def said(content, finish_reason="stop", **more):
    return 200, {"choices": [{"message": {"content": content, **more}, "finish_reason": finish_reason}]}, {}


def fault(status, message, code=None, **headers):
    return status, {"error": {"message": message, "code": code}}, headers


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.seen.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.asked.set()
        if (reply := self.server.replies.pop(0)) is SILENCE:
            self.server.closing.wait()
            return
        status, body, headers = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        vars(mock).update(seen=[], replies=[], asked=threading.Event(), closing=threading.Event())
        mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.closing.set()
        mock.shutdown()


def engine_of(server, *replies, **options):
    server.replies += replies
    return open_engine("openai:mock", url=server.url, **options)


@pytest.mark.parametrize(
    "message", ["Unsupported parameter: 'max_tokens'", "Unsupported value: 'temperature'"]
)
def test_a_reasoning_model_is_asked_in_its_own_terms_from_then_on(server, message):
    engine = engine_of(server, fault(400, message), said("one"), said("two"), max_tokens=9)
    assert [engine.read(IMAGE).text for _ in range(2)] == ["one", "two"]
    limits = [{name: body[name] for name in body.keys() - {"model", "messages"}} for body in server.seen]
    assert limits == [{"max_tokens": 9, "temperature": 0}, *[{"max_completion_tokens": 9}] * 2]


@pytest.mark.parametrize("pause", ["0.5", "soon", "86400"])
def test_any_retry_after_leads_to_another_try(server, monkeypatch, pause):
    monkeypatch.setattr(served, "_LONGEST_PAUSE", 0.01)
    busy = fault(429, "slow down", Retry_After=pause)
    assert engine_of(server, busy, busy, said("Exit")).read(IMAGE).text == "Exit"


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (said(None, refusal="I cannot help with that."), ""),
        (said(None, "length", reasoning_content="It might be"), ""),
        (fault(400, "The picture was filtered.", "content_filter"), ""),
        (said("Exit on the", "length"), "Exit on the"),
        (said([{"type": "thinking", "thinking": []}, {"type": "text", "text": "Exit"}]), "Exit"),
        (said("<think>A green sign.</think>\n\nExit"), "Exit"),
        (said("A green sign.\n</think>\n\nExit"), "Exit"),
        (said("<think>A green", "length"), ""),
    ],
)
def test_only_the_answer_is_read(server, reply, text):
    assert engine_of(server, reply).read(IMAGE).text == text


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (said("Ex", "abort"), "broke off"),
        (fault(200, "the provider is down"), "the provider is down"),
        (fault(400, "This model's maximum context length is 2048 tokens."), "lower --max-side"),
        (fault(400, "the request exceeds the available context size"), "lower --max-side"),
        (fault(401, "who are you?"), "wants an API key"),
    ],
)
def test_a_fault_names_its_cause(server, reply, message):
    with pytest.raises(OcrgenError, match=message):
        engine_of(server, reply).read(IMAGE)


def test_a_slow_server_is_not_taken_for_a_wrong_address(server):
    with pytest.raises(OcrgenError, match="raise --timeout"):
        engine_of(server, SILENCE, SILENCE, retries=1, timeout=0.2).read(IMAGE)


def test_an_engine_that_exits_ends_the_run():
    class Quitter(Engine):
        def answer(self, request):
            sys.exit("no weights")

    with pytest.raises(OcrgenError, match="no weights"):
        list(Quitter("", EngineSettings()).read_all([Request(IMAGE)]))


ASKING = """
import signal, sys, numpy
from ocrgen.models.engines import Request
from ocrgen.models.engines import open_engine
signal.signal(signal.SIGINT, signal.default_int_handler)
list(open_engine("openai:mock", url=sys.argv[1]).read_all([Request(numpy.zeros((8, 8, 3), "uint8"))]))
"""


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_the_server(server):
    server.replies.append(SILENCE)
    with contextlib.ExitStack() as stack:
        process = subprocess.Popen([sys.executable, "-c", ASKING, server.url], stderr=subprocess.DEVNULL)
        stack.callback(process.kill)
        assert server.asked.wait(120)
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
