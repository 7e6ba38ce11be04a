"""A model behind an OpenAI-compatible chat API. The key comes from the environment, and is never shown."""

import base64
import os
from typing import Any
from urllib.parse import urlsplit

import cv2
import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from ocrgen.core.errors import OcrgenError
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request, capped

_USUAL_URL = "https://api.openai.com/v1"
_PASSING = (408, 409, 429, 500, 502, 503, 504, 529)
_SHORTEST_SECRET = 8  # local servers take dummy keys such as "x", which a reply may rightly hold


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
        self._key = os.environ.get(settings.key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise OcrgenError("the API key holds a line break or a letter outside ASCII; set it again")
        # OpenAI's newer models refuse `max_tokens`, and some other servers know nothing else.
        self._official = url.hostname == urlsplit(_USUAL_URL).hostname
        if self._official and not self._key:
            raise OcrgenError("there is no API key; set OPENAI_API_KEY, or name another server with --url")
        retry = Retry(
            settings.retries,
            allowed_methods=None,
            status_forcelist=_PASSING,
            backoff_factor=0.5,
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
        try:
            reply = self._session.post(
                self._url, json=self._body(request), timeout=self.settings.timeout, allow_redirects=False
            )
        except requests.RequestException as error:  # its message would show the whole URL
            cause = type(error).__name__
            raise OcrgenError(f"no answer from {self._host} ({cause}); check --url and run again") from None
        if reply.status_code in (401, 403):  # the body may quote a part of the key
            raise OcrgenError(f"{self._host} refused the API key ({reply.status_code}); check the key")
        if reply.status_code != 200:
            said = " ".join(self._hidden(reply.text).split())[:200]
            busy = reply.status_code in _PASSING
            remedy = "run again later, or lower --concurrency" if busy else "check --url and the model"
            raise OcrgenError(f"{self._host} answered {reply.status_code} ({said}); {remedy}")
        try:
            content = reply.json()["choices"][0]["message"].get("content") or ""
            text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise OcrgenError(f"{self._host} did not answer as a chat API does; check --url") from None
        return Reading(self._hidden(text) if len(self._key) >= _SHORTEST_SECRET else text)

    def _body(self, request: Request) -> dict[str, Any]:
        image = cv2.cvtColor(capped(request.image, self.settings.max_side), cv2.COLOR_RGB2BGR)
        png = base64.b64encode(cv2.imencode(".png", image)[1].tobytes()).decode()
        content = [
            {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{png}"}},
            {"type": "text", "text": request.prompt},
        ]
        system = [{"role": "system", "content": request.system}] if request.system else []
        most = self.settings.max_tokens
        limits = {"max_completion_tokens": most} if self._official else {"max_tokens": most, "temperature": 0}
        return {"model": self.model, "messages": [*system, {"role": "user", "content": content}], **limits}

    def _hidden(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text
