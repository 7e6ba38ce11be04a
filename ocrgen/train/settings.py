"""The settings of `ocrgen finetune`, besides its schedule."""

from typing import Literal

from pydantic import Field, field_validator

from ocrgen.core.errors import suggest
from ocrgen.core.settings import Names, Settings
from ocrgen.shards.export.chat import Boxes
from ocrgen.tasks.questions import TASKS


class Tuning(Settings):
    batch_size: int = Field(default=4, ge=1, le=4096, description="Samples in each process's batch.")
    rank: int = Field(default=16, ge=1, le=4096, description="Of the LoRA matrices.")
    alpha: int = Field(default=0, ge=0, description="LoRA's scale times its rank; 0 is twice the rank.")
    dropout: float = Field(default=0, ge=0, lt=1, description="Of the LoRA layers' input.")
    tasks: Names = Field(default=(), description="Only these tasks; by default all that a dataset asks.")
    cot: bool = Field(default=False, description="Teach the reasoning before each answer.")
    boxes: Boxes = Field(default="pixels", description="Boxes in pixels, or on a scale of 0 to 1000.")
    max_side: int = Field(default=0, ge=0, description="The model sees no larger image.")
    max_tokens: int = Field(default=2048, ge=1, description="A longer answer is skipped.")
    precision: Literal["auto", "float32", "bfloat16"] = Field(
        default="auto", description="Of the frozen weights; `auto` is bfloat16 on a GPU that has it."
    )

    @field_validator("tasks")
    @classmethod
    def _known_tasks(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        wanted = sorted({name.lower() for name in names})
        for name in wanted:
            if name not in (*TASKS, "all"):
                raise ValueError(f"unknown task '{name}'; {suggest(name, TASKS)}")
        return () if "all" in wanted else tuple(wanted)
