"""What PaddleOCR's two formats share: label lists, a share held out for `Eval`, a config and a script."""

from collections.abc import Mapping, Sequence

import yaml

from ocrgen.shards.export import scripts
from ocrgen.shards.export.base import Exporter, ImageFile
from ocrgen.shards.export.holding_out import HeldOut


class LabelLists:
    """`labels.txt` has every row. In the split `train`, each is also in `train.txt` or in `val.txt`."""

    def __init__(self, exporter: Exporter, tag: str = "") -> None:
        self._exporter, self._tag = exporter, tag
        self._trains = exporter.split == "train"
        names = ("labels", "train", "val") if self._trains else ("labels",)
        self._files = {name: exporter.open(f"{name}{tag}.txt") for name in names}
        self._held_out = HeldOut(exporter.split)

    def add(self, picture: ImageFile, label: str) -> None:
        row = f"{self._exporter.save_image(picture)}\t{label}\n"
        self._files["labels"].write(row)
        if self._trains:
            self._files[self._held_out.share(picture.key)].write(row)

    @property
    def last_is_trained_on(self) -> bool:
        return not self._trains or self._held_out.last == "train"

    def finish(self, settings: Mapping[str, object], dictionary: str = "", edits: Sequence[str] = ()) -> None:
        """Write the config and the script, with `settings` under `Global` and `edits` for `sed`."""
        lists = {"Train": "train", "Eval": "val" if self._held_out.rows else "train"}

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
