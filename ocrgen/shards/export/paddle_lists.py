"""What PaddleOCR's two formats share: label lists, a share held out for `Eval`, a config and a script."""

from collections.abc import Mapping, Sequence

import yaml

from ocrgen.core.seeds import stream
from ocrgen.shards.export import scripts
from ocrgen.shards.export.base import Exporter, ImageFile

_HELD_OUT = 0.05
_MOST_HELD_OUT = 2000  # rows; PaddleOCR reads them all at each evaluation


class LabelLists:
    """`labels.txt` has every row. In the split `train`, each is also in `train.txt` or in `val.txt`."""

    def __init__(self, exporter: Exporter, tag: str = "") -> None:
        self._exporter, self._tag = exporter, tag
        self._trains = exporter.split == "train"
        names = ("labels", "train", "val") if self._trains else ("labels",)
        self._files = {name: exporter.open(f"{name}{tag}.txt") for name in names}
        self._sample, self._samples, self._part, self._held_out = "", 0, "train", 0

    def add(self, picture: ImageFile, label: str) -> None:
        row = f"{self._exporter.save_image(picture)}\t{label}\n"
        self._files["labels"].write(row)
        if not self._trains:
            return
        # A sample's crops and its twin stay together. The first two samples go one to each list.
        if (sample := picture.key.partition("-")[0]) != self._sample:
            self._sample, self._samples = sample, self._samples + 1
            drawn = self._held_out < _MOST_HELD_OUT and stream(sample, "held out").random() < _HELD_OUT
            self._part = "val" if self._samples == 2 or (self._samples > 2 and drawn) else "train"
        self._files[self._part].write(row)
        self._held_out += self._part == "val"

    @property
    def last_is_trained_on(self) -> bool:
        return self._part == "train"

    def finish(self, settings: Mapping[str, object], dictionary: str = "", edits: Sequence[str] = ()) -> None:
        """Write the config and the script, with `settings` under `Global` and `edits` for `sed`."""
        lists = {"Train": "train", "Eval": "val" if self._held_out else "train"}

        def sections(home: str) -> dict[str, dict[str, object]]:
            found: dict[str, dict[str, object]] = {
                f"{mode}.dataset": {"data_dir": home, "label_file_list": [f"{home}/{name}{self._tag}.txt"]}
                for mode, name in (lists if self._trains else {"Eval": "labels"}).items()
            }
            named = {"character_dict_path": f"{home}/{dictionary}", **settings}
            return {"Global": named, **found} if dictionary else found

        config = {
            place.partition(".")[0]: {"dataset": keys} if "." in place else keys
            for place, keys in sections(str(self._exporter.home)).items()
        }
        text = yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
        self._exporter.save(f"config{self._tag}.yml", text.encode())
        # PaddleOCR reads each value as YAML, and these have the same form in Python.
        overrides = [
            f"{place}.{key}={value!r}"
            for place, keys in sections("$here").items()
            for key, value in keys.items()
        ]
        self._exporter.save_script(scripts.paddle(overrides, list(edits)), f"train{self._tag}.sh")
