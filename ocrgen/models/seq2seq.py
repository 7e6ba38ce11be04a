"""Marian, M2M100, NLLB and T5 models from Hugging Face, converted once and run on CTranslate2."""

import functools
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.unicode.locales import canonical_tag
from ocrgen.models import hub
from ocrgen.models.decoding import Decoder, DecodingSettings

_KINDS = ("marian", "m2m_100", "t5", "mt5")
# Models name the standard form of a macrolanguage, where BCP 47 names the whole.
_STANDARD_FORMS = {"arb": "ar", "pes": "fa", "cmn": "zh", "zsm": "ms", "swh": "sw", "npi": "ne", "khk": "mn"}
_STANDARD_FORMS |= {"lvs": "lv", "als": "sq", "azj": "az", "uzn": "uz", "ory": "or", "jap": "ja"}
_STANDARD_FORMS |= {"plt": "mg", "gaz": "om", "pbt": "ps", "quy": "qu", "ydd": "yi", "kmr": "ku", "ayr": "ay"}
_STANDARD_FORMS |= {"fuv": "ff", "knc": "kr", "dik": "din", "ns": "nso", "no": "nb", "fil": "tl"}
_SAME_SCRIPTS = {"Hang": "Kore"}  # NLLB's `kor_Hang`


class _Cues(NamedTuple):
    """How a model is told the pair of languages."""

    before_text: str = ""
    source_token: str = ""
    target_token: str = ""


def _meaning(code: str) -> tuple[str, str] | None:
    """The language and script of a model's code, such as `de`, `deu` or `zho_Hant`."""
    first, *rest = re.split("[-_]", code)
    first = canonical_tag(first) or first  # `nor` is `no`
    tag = canonical_tag("-".join([_STANDARD_FORMS.get(first, first), *map(_SAME_SCRIPTS.get, rest, rest)]))
    return (tag.partition("-")[0], language(tag).script) if tag else None


def _tokens_by_language(vocabulary: Iterable[str], pattern: str) -> dict[tuple[str, str] | None, str]:
    matches = filter(None, map(re.compile(pattern).fullmatch, vocabulary))
    # The shortest wins: `fr` before `fr_CA`.
    return {_meaning(found[1]): found[0] for found in sorted(matches, key=lambda m: (-len(m[0]), m[0]))}


class HubTranslator:
    def __init__(
        self, name: str, settings: DecodingSettings, cache: Cache, log: Callable[[str], None]
    ) -> None:
        self._name = name
        self._settings = settings
        self._cache = cache
        self._log = log
        self._cues = functools.cache(self._find_cues)

    def identify(self, source: str, target: str) -> hub.ModelIdentity:
        return self._source.identity

    def check(self, source: str, target: str) -> None:
        self._cues(source, target)

    def translate(self, texts: Sequence[str], source: str, target: str) -> Sequence[str | None]:
        cues, tokenizer = self._cues(source, target), self._tokenizer
        before = [cues.source_token] if cues.source_token else []
        rows = tokenizer([cues.before_text + text for text in texts], add_special_tokens=False).input_ids
        sources = [[*before, *tokenizer.convert_ids_to_tokens(row), tokenizer.eos_token] for row in rows]
        found = self._decoder.decode(sources, [cues.target_token] if cues.target_token else [])
        return [None if tokens is None else self._text(tokens) for tokens in found]

    def _text(self, tokens: list[str]) -> str:
        text = str(self._tokenizer.convert_tokens_to_string(tokens))
        # Some tokenizers drop the token in silence, which would leave a hole in the label.
        return f"{text} <unk>" if self._tokenizer.unk_token in tokens and "<unk>" not in text else text

    @functools.cached_property
    def _source(self) -> hub.ModelSource:
        return hub.locate(self._name, "config.json", self._cache, "translate")

    @functools.cached_property
    def _config(self) -> dict[str, Any]:
        with hub.loading(self._name, hub.hub_remedy(self._source.place)):
            config = dict(json.loads(self._source.config.read_bytes()))
        if config.get("model_type") not in _KINDS:
            raise OcrgenError(
                f"{self._name} is a '{config.get('model_type')}' model; "
                "name a Marian, M2M100, NLLB or T5 one, or wrap it as --translator module:Class"
            )
        return config

    @functools.cached_property
    def _tokenizer(self) -> Any:
        transformers = hub.need("transformers", f"--translator hf:{self._name}", "translate")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        with hub.loading(self._name, hub.hub_remedy(self._source.place)):
            return transformers.AutoTokenizer.from_pretrained(
                self._source.place, revision=self._source.commit
            )

    @functools.cached_property
    def _decoder(self) -> Decoder:
        source, precision = self._source, self._settings.precision

        def convert(folder: Path) -> None:
            converters = hub.need("ctranslate2.converters", f"--translator hf:{self._name}", "translate")
            self._log(f"converting {self._name} for CTranslate2, once")
            with hub.loading(self._name, hub.hub_remedy(source.place)):
                converter = converters.TransformersConverter(source.place, revision=source.commit)
                converter.load_tokenizer = lambda *_, **__: self._listing_tokenizer()
                converter.convert(str(folder), quantization=precision)

        folder = self._cache.folder("converted", [source.identity.revision, precision], convert)
        return Decoder(folder, self._settings, "run: ocrgen cache --clear converted", self._log)

    def _listing_tokenizer(self) -> Any:
        """The tokenizer with M2M100's language tokens in its vocabulary, where the converter looks."""
        tokenizer = self._tokenizer
        if languages := getattr(tokenizer, "lang_token_to_id", None):
            vocabulary = tokenizer.get_vocab() | languages
            tokenizer.get_vocab = vocabulary.copy
        return tokenizer

    def _find_cues(self, source: str, target: str) -> _Cues:
        finder = {"marian": self._marian, "m2m_100": self._many_to_many}.get(
            self._config["model_type"], self._t5
        )
        cues = finder(source, target)
        if isinstance(cues, _Cues):
            return cues
        raise OcrgenError(
            f"{self._name} does not translate {source} to {target}{f', only {cues}' if cues else ''}; "
            "name other languages with --lang and --to, or use: --translator argos"
        )

    # Each of these gives the cues, or else says what the model does have.

    def _t5(self, source: str, target: str) -> _Cues | str:
        tasks = self._config.get("task_specific_params") or {}
        named = filter(None, (re.fullmatch(r"translation_(\w+)_to_(\w+)", task) for task in tasks))
        pairs = {(task[1], task[2]): tasks[task[0]].get("prefix", "") for task in named}
        for (first, second), prefix in pairs.items():
            if (_meaning(first), _meaning(second)) == (_meaning(source), _meaning(target)):
                return _Cues(prefix)
        if pairs:
            return ", ".join(f"{first} to {second}" for first, second in pairs)
        if tokens := _tokens_by_language(self._tokenizer.get_vocab(), r"<2([a-z]{2,3}(?:_\w+)?)>"):  # MADLAD
            return _Cues(f"{tokens[_meaning(target)]} ") if _meaning(target) in tokens else ""
        return _Cues(f"translate {language(source).name} to {language(target).name}: ")

    def _many_to_many(self, source: str, target: str) -> _Cues | str:
        known = [*self._tokenizer.get_vocab(), *getattr(self._tokenizer, "lang_token_to_id", ())]
        tokens = _tokens_by_language(known, r"__([a-z]{2,3})__")
        tokens = tokens or _tokens_by_language(known, r"([a-z]{3}_[A-Z][a-z]{3})")  # NLLB
        pair = tokens.get(_meaning(source), ""), tokens.get(_meaning(target), "")
        return _Cues("", *pair) if all(pair) else ""

    def _marian(self, source: str, target: str) -> _Cues | str:
        def has(side: str | None, tag: str) -> bool:
            """A side that names a family of languages, or nothing, is taken on trust."""
            meanings = [_meaning(code) for code in (side or "").split("+")]
            single = all(meaning and len(meaning[0]) == 2 for meaning in meanings)
            return not single or _meaning(tag) in meanings

        own, other = self._tokenizer.source_lang, self._tokenizer.target_lang
        tokens = _tokens_by_language(self._tokenizer.get_vocab(), r">>(\w+)<<")
        if has(own, source) and (_meaning(target) in tokens if tokens else has(other, target)):
            return _Cues(source_token=tokens.get(_meaning(target), ""))
        return f"{own} to {other}"
