"""A local server that answers the Hugging Face client as the hub's data sets do, and serves plain files."""

import json
import re
import urllib.parse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.commit = "a" * 40
        self.files = {}  # by OWNER/REPOSITORY/PATH
        self.requests = []
        self.sent = 0
        self.fails_after = None  # bytes of files


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        hub, path = self.server, urllib.parse.unquote(self.path.partition("?")[0])
        hub.requests.append(path)
        if api := re.fullmatch(
            r"/api/datasets/([^/]+/[^/]+)(?:/(revision|tree|paths-info)/([^/]+)/?(.*))?", path
        ):
            return self._api(*api.groups())
        name = re.sub(r"^/datasets/([^/]+/[^/]+)/resolve/\w+", r"\1", path).lstrip("/")
        if (data := hub.files.get(name)) is None:
            return self._send(404, b"")
        first, last = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "bytes=0-")).groups()
        data = data[int(first) : int(last or len(data)) + 1]
        if self.command == "GET":
            hub.sent += len(data)
            if hub.fails_after is not None and hub.sent > hub.fails_after:
                return self._send(403, b"")
        return self._send(206 if "Range" in self.headers else 200, data)

    do_HEAD = do_POST = do_GET

    def _api(self, repository, call, revision, folder):
        if revision not in (None, "main") and not re.fullmatch("[0-9a-f]{40}", revision):
            return self._send(404, b"", "RevisionNotFound")
        if call in (None, "revision"):
            commit = self.server.commit if revision in (None, "main") else revision
            return self._send(200, json.dumps({"id": repository, "sha": commit}).encode())
        entries = {}
        for name, data in self.server.files.items():
            if (path := name.removeprefix(f"{repository}/")) != name:
                entries[path] = {"type": "file", "path": path, "size": len(data), "oid": "0"}
                while path := path.rpartition("/")[0]:
                    entries[path] = {"type": "directory", "path": path, "oid": "0"}
        if call == "paths-info":
            body = urllib.parse.parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            return self._send(
                200, json.dumps([entries[one] for one in body["paths"] if one in entries]).encode()
            )
        if found := [entry for path, entry in entries.items() if path.rpartition("/")[0] == folder]:
            return self._send(200, json.dumps(found).encode())
        return self._send(404, b"", "EntryNotFound")

    def _send(self, status, data, error=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        if error:
            self.send_header("X-Error-Code", error)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)
