"""Argos Translate's packages, run in batches. Pairs with no package of their own go through English."""

import contextlib
import functools
import shutil
import socket
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.models import hub
from ocrgen.models.decoding import Decoder, DecodingSettings

Pair = tuple[str, str]

_OWN_CODES = {"pt-BR": "pb", "fil": "tl", "no": "nb"}
_PATIENCE = 30  # seconds, for a server that has gone quiet


def _code(tag: str) -> str:
    found = language(tag)
    base = found.tag.partition("-")[0]
    return "zt" if found.script == "Hant" else _OWN_CODES.get(found.tag) or _OWN_CODES.get(base, base)


@contextlib.contextmanager
def _timeout() -> Iterator[None]:
    """Argos gives its downloads none."""
    before = socket.getdefaulttimeout()
    socket.setdefaulttimeout(before or _PATIENCE)
    try:
        yield
    finally:
        socket.setdefaulttimeout(before)


def _by_pair(packages: Sequence[Any]) -> dict[Pair, Any]:
    """Of two versions, the later."""
    ordered = sorted(packages, key=lambda one: [part.zfill(9) for part in one.package_version.split(".")])
    return {(one.from_code, one.to_code): one for one in ordered if one.type == "translate"}


def _route(source: str, target: str, pairs: set[Pair]) -> list[Pair]:
    routes = [(source, target)], [(source, "en"), ("en", target)]
    return next((route for route in routes if pairs.issuperset(route)), [])


class ArgosTranslator:
    def __init__(self, settings: DecodingSettings, cache: Cache, log: Callable[[str], None]) -> None:
        self._settings = settings
        self._cache = cache
        self._log = log
        self._packages = functools.cache(self._find_packages)
        self._decoder = functools.lru_cache(2)(self._load)

    def identify(self, source: str, target: str) -> hub.ModelIdentity:
        packages = self._packages(_code(source), _code(target))
        with hub.loading("argos", "remove the damaged package with `argospm remove`, and run again"):
            hashes = [self._cache.file_hash(one.package_path / "model" / "model.bin") for one in packages]
        names = [f"Argos {one.from_code}_{one.to_code} {one.package_version}" for one in packages]
        return hub.ModelIdentity("+".join(hashes), dict.fromkeys(names, "as the package's README states"))

    def check(self, source: str, target: str) -> None:
        self._packages(_code(source), _code(target))

    def translate(self, texts: Sequence[str], source: str, target: str) -> Sequence[str | None]:
        results: list[str | None] = list(texts)
        for package in self._packages(_code(source), _code(target)):
            # An unknown word that comes out of the first model would be lost without trace in the second.
            going = [n for n, text in enumerate(results) if text and "⁇" not in text and "<unk>" not in text]
            prefix = [package.target_prefix] if package.target_prefix else []
            with hub.loading("argos", f"delete {package.package_path} and run again"):  # read on first use
                sources = [package.tokenizer.encode(results[n]) for n in going]
            for n, tokens in zip(
                going, self._decoder(package.package_path).decode(sources, prefix), strict=True
            ):
                results[n] = None if tokens is None else package.tokenizer.decode(tokens).strip()
        return results

    def _load(self, folder: Path) -> Decoder:
        return Decoder(folder / "model", self._settings, f"delete {folder} and run again", self._log)

    @property
    def _argos(self) -> Any:
        return hub.need("argostranslate.package", "--translator argos", "argos")

    def _installed(self) -> dict[Pair, Any]:
        with hub.loading("argos", f"delete the damaged package in {self._argos.settings.package_data_dir}"):
            return _by_pair(self._argos.get_installed_packages())

    @functools.cached_property
    def _offered(self) -> dict[Pair, Any]:
        argos = self._argos
        with hub.loading("argos", "fetch its index again with: argospm update"), _timeout():
            argos.update_package_index()  # silent if it cannot connect, but not if the transfer breaks
            if not argos.settings.local_package_index.exists():  # Argos would try again without end
                return {}
            return _by_pair(argos.get_available_packages())

    def _find_packages(self, source: str, target: str) -> list[Any]:
        installed = self._installed()
        route = _route(source, target, set(installed))
        route = route or _route(source, target, {*installed, *self._offered})
        if not route and not self._offered:
            steps = [(source, target)] if "en" in (source, target) else [(source, "en"), ("en", target)]
            installs = " && ".join(f"argospm install translate-{a}_{b}" for a, b in steps)
            raise OcrgenError(
                f"Argos's package for {source} to {target} is not installed and its index is out of reach; "
                f"when online, run: argospm update && {installs}"
            )
        if not route:
            raise OcrgenError(
                f"Argos has no package from {source} to {target}, even through English; "
                "name other languages with --lang and --to, or use: --translator hf:facebook/m2m100_418M"
            )
        for pair in route:
            if pair not in installed:
                self._install(self._offered[pair])
        installed = self._installed()
        for pair in route:
            if pair not in installed:
                raise OcrgenError(
                    f"Argos's download holds no package from {pair[0]} to {pair[1]}; run: argospm update"
                )
        return [installed[pair] for pair in route]

    def _install(self, package: Any) -> None:
        """Argos's own installer imports Stanza, and leaves half a package if it is interrupted."""
        name, home = self._argos.argospm_package_name(package), self._argos.settings.package_data_dir
        self._log(f"installing the Argos package {name} into {home}")
        with hub.loading(name, f"run: argospm install {name}"), _timeout():
            archive = package.download()
            try:
                with (
                    zipfile.ZipFile(archive) as zipped,
                    tempfile.TemporaryDirectory(dir=archive.parent) as staged,
                ):
                    zipped.extractall(staged)
                    for metadata in Path(staged).glob("*/metadata.json"):
                        if not (home / metadata.parent.name).exists():
                            shutil.move(metadata.parent, home / metadata.parent.name)
            finally:
                archive.unlink(missing_ok=True)
