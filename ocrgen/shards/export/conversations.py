"""Formats for tuning a vision-language model: a row is one question about one image."""

import json

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.files import Json
from ocrgen.shards.export import scripts
from ocrgen.shards.export.base import Exporter, StoredImage, json_line
from ocrgen.shards.export.chat import Exchange, exchanges, turn
from ocrgen.shards.packing import Members
from ocrgen.tasks.prompts import READ_PROMPT
from ocrgen.tasks.questions import TASKS

_TAGGED = "questions whose text holds a tag such as <image>"


class _Rows(Exporter):
    def start(self) -> None:
        self._rows = self.open(f"{self.split}.jsonl")

    def write(self, picture: StoredImage, rows: list[Json]) -> None:
        if rows:
            about = {"images": [self.save_image(picture)], "key": picture.key}
            self._rows.writelines(json_line({**row, **about}) for row in rows)
            self.summary.written += len(rows)


class Messages(_Rows):
    """`images/` and `SPLIT.jsonl`. A row's `images` is a list of one path, relative to the export."""

    takes = Exporter.takes | {"boxes", "cot", "tasks"}

    def start(self) -> None:
        held = self.manifest.recipe.get("tasks") or ["read"]
        for task in self.options.tasks:
            if task not in TASKS:
                raise unknown("task", task, TASKS)
            if task not in held:
                raise OcrgenError(f"the dataset has no '{task}' questions; generate it with --tasks {task}")
        super().start()

    def row(self, exchange: Exchange) -> Json:
        return {"messages": exchange.messages()}

    def add(self, picture: StoredImage) -> None:
        options, rows = self.options, []
        asked = exchanges(
            picture.record, options.boxes or "pixels", options.cot, self.manifest.recipe["labels"]["marker"]
        )
        asked = [exchange for exchange in asked if not options.tasks or exchange.task in options.tasks]
        if not asked:
            self.leave_out("images with no question")
        for exchange in asked:
            if exchange.holds_tag:
                self.leave_out(_TAGGED)
            else:
                rows.append({**self.row(exchange), "task": exchange.task})
        self.write(picture, rows)

    def finish(self) -> None:
        self.save_script(scripts.trl("sft"))


class ShareGpt(Messages):
    """`images/`, `SPLIT.jsonl` and `dataset_info.json`."""

    def start(self) -> None:
        super().start()
        self._sizes: set[tuple[int, int]] = set()
        self._longest = 0  # bytes

    def write(self, picture: StoredImage, rows: list[Json]) -> None:
        super().write(picture, rows)
        self._sizes.add((picture.record["width"], picture.record["height"]))

    def row(self, exchange: Exchange) -> Json:
        self._longest = max(
            self._longest, len((exchange.system + exchange.question + exchange.reply).encode())
        )
        turns = ("system", exchange.system), ("human", f"<image>{exchange.question}"), ("gpt", exchange.reply)
        return {"conversations": [{"from": role, "value": text} for role, text in turns if text]}

    def finish(self) -> None:
        entry = {
            "file_name": f"{self.split}.jsonl",
            "formatting": "sharegpt",
            "columns": {"messages": "conversations", "images": "images"},
        }
        self.save("dataset_info.json", json.dumps({"ocrgen": entry}, indent=2).encode())
        self.save_script(scripts.llama_factory(self._sizes, self._longest))


class Preferences(_Rows):
    """`images/` and `SPLIT.jsonl`.

    Each row shows a counterfactual twin. `chosen` is its text as printed, and `rejected` is that text with
    the expected word.
    """

    takes = frozenset()

    def start(self) -> None:
        if not self.manifest.recipe.get("counterfactual"):
            raise OcrgenError(
                "preference pairs need counterfactual twins; generate with --set counterfactual=true"
            )
        super().start()

    def add_sample(self, members: Members) -> None:
        twin = StoredImage.of(members, twin=True)
        text, surprise = twin.record["text"], twin.record["surprise"]
        chosen = Exchange("read", READ_PROMPT, text)
        rejected = chosen._replace(reply=text.replace(surprise["printed"], surprise["expected"]))
        if not surprise["kind"]:
            self.leave_out("twins with no surprise")
        elif text.count(surprise["printed"]) != 1:
            self.leave_out("twins whose changed word does not stand exactly once")
        elif chosen.holds_tag or rejected.holds_tag:
            self.leave_out(_TAGGED)
        else:
            row = {
                "prompt": chosen.prompt(),
                "chosen": [turn("assistant", chosen.reply)],
                "rejected": [turn("assistant", rejected.reply)],
                "surprise": surprise["kind"],
            }
            self.write(twin, [row])

    def finish(self) -> None:
        self.save_script(scripts.trl("dpo"))
