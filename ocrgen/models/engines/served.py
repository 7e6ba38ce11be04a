"""A model behind an OpenAI-compatible chat API. The key comes from the environment, and is never shown."""

import base64
import os
import re
from typing import Any
from urllib.parse import urlsplit

import cv2
import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from ocrgen.core.errors import OcrgenError
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request, capped
from ocrgen.models.engines.thoughts import without_thoughts

_USUAL_URL = "https://api.openai.com/v1"
_PASSING = (408, 409, 429, 500, 502, 503, 504, 529)
_LONGEST_PAUSE = 60  # seconds
_SHORTEST_SECRET = 8  # local servers take dummy keys such as "x", which a reply may rightly hold
# OpenAI's reasoning models say this on any host, and a proxy quotes it. Some servers know only `max_tokens`.
_UNSUPPORTED = re.compile(r"Unsupported (?:parameter|value): \W*(?:max_tokens|temperature)")
_FILTERED = re.compile(r'"code":\s*"content_(?:filter|policy_violation)"')
_TOO_LARGE = re.compile(r"context[ _](?:length|size|window)|maximum model length|too large", re.IGNORECASE)


class _Retry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        """urllib3 would wait for hours, and gives up over a fraction of a second."""
        try:
            return min(super().parse_retry_after(retry_after), _LONGEST_PAUSE)
        except InvalidHeader:
            return 0  # the usual pause


class ServedModel(Engine):
    follows_prompts = True
    usual_concurrency = 4

    def __init__(self, model: str, settings: EngineSettings) -> None:
        super().__init__(model, settings)
        try:
            url = urlsplit(settings.url or os.environ.get("OPENAI_BASE_URL") or _USUAL_URL)
            self._host = f"{url.hostname}:{url.port}" if url.port else url.hostname
        except ValueError:
            self._host = None
        if not self._host or url.scheme not in ("http", "https"):
            raise OcrgenError("--url is not a web address; write it like http://localhost:8000/v1")
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        self._url = url._replace(path=f"{path}/chat/completions").geturl()
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise OcrgenError("the API key holds a line break or a letter outside ASCII; set it again")
        if url.hostname == urlsplit(_USUAL_URL).hostname and not self._key:
            raise OcrgenError("there is no API key; set OPENAI_API_KEY, or name another server with --url")
        self._limits: dict[str, int] = {"max_tokens": settings.max_tokens, "temperature": 0}
        retry = _Retry(
            settings.retries,
            allowed_methods=None,
            status_forcelist=_PASSING,
            backoff_factor=0.5,
            backoff_max=_LONGEST_PAUSE,
            raise_on_status=False,
        )
        self._session = requests.Session()
        self._session.mount(f"{url.scheme}://", HTTPAdapter(pool_maxsize=self.concurrency, max_retries=retry))
        if self._key:
            self._session.auth = self._authorised  # as `auth`, so that a .netrc cannot replace it

    def _authorised(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def answer(self, request: Request) -> Reading:
        """A refusal is an empty reading, so that one picture cannot stop a run for good."""
        body = {"model": self.model, "messages": self._messages(request)}
        reply = self._post(body | self._limits)
        if reply.status_code == 400 and _UNSUPPORTED.search(reply.text):
            self._limits = {"max_completion_tokens": self.settings.max_tokens}
            reply = self._post(body | self._limits)
        if reply.status_code == 400 and _FILTERED.search(reply.text):
            return Reading("")
        if reply.status_code != 200:
            raise self._failure(reply)
        text = self._text(reply)
        return Reading(self._hidden(text) if len(self._key) >= _SHORTEST_SECRET else text)

    def _messages(self, request: Request) -> list[dict[str, Any]]:
        image = cv2.cvtColor(capped(request.image, self.settings.max_side), cv2.COLOR_RGB2BGR)
        png = base64.b64encode(cv2.imencode(".png", image)[1].tobytes()).decode()
        content = [
            {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{png}"}},
            {"type": "text", "text": request.prompt},
        ]
        system = [{"role": "system", "content": request.system}] if request.system else []
        return [*system, {"role": "user", "content": content}]

    def _post(self, body: dict[str, Any]) -> requests.Response:
        timeout = self.settings.timeout
        try:
            return self._session.post(self._url, json=body, timeout=timeout, allow_redirects=False)
        except requests.RequestException as error:  # its message would show the whole URL
            if "Read timed out" in str(error):  # once retried, it is a ConnectionError like any other
                raise OcrgenError(
                    f"{self._host} took over {timeout:g} s to answer; raise --timeout, or lower --concurrency"
                ) from None
            cause = type(error).__name__
            raise OcrgenError(f"no answer from {self._host} ({cause}); check --url and run again") from None

    def _text(self, reply: requests.Response) -> str:
        try:
            choice = reply.json()["choices"][0]
            content = choice["message"].get("content") or ""
            text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise OcrgenError(
                f"{self._host} did not answer as a chat API does ({self._quoted(reply)}); check --url"
            ) from None
        if choice.get("finish_reason") in ("abort", "error"):
            raise OcrgenError(f"{self._host} broke off an answer; check the server and run again")
        return without_thoughts(text)  # a server with no reasoning parser leaves them in

    def _failure(self, reply: requests.Response) -> OcrgenError:
        status = reply.status_code
        if status in (401, 403):  # the body may quote a part of the key
            cause = "refused the API key" if self._key else "wants an API key"
            return OcrgenError(f"{self._host} {cause} ({status}); check OPENAI_API_KEY")
        if status in _PASSING:
            remedy = "run again later, or lower --concurrency"
        elif status == 413 or _TOO_LARGE.search(reply.text):
            remedy = "lower --max-side or --max-tokens"
        else:
            remedy = "check --url and the model"
        return OcrgenError(f"{self._host} answered {status} ({self._quoted(reply)}); {remedy}")

    def _quoted(self, reply: requests.Response) -> str:
        return " ".join(self._hidden(reply.text).split())[:200]

    def _hidden(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text
