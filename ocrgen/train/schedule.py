"""How long and how fast a model learns."""

import math

from pydantic import Field

from ocrgen.core.settings import Settings, Share


class Schedule(Settings):
    steps: int = Field(ge=1, le=10**9, description="Updates of the weights.")
    accumulate: int = Field(default=1, ge=1, le=4096, description="Each process's batches in a step.")
    learning_rate: float = Field(default=2e-4, gt=0, le=1, description="At the end of the warm-up.")
    warmup: Share = Field(default=0.05, description="The share of the steps over which the rate rises.")
    weight_decay: Share = Field(default=0.01, description="Of matrices; never of biases or norms.")
    clip: float = Field(default=1, gt=0, description="The greatest norm of a step's gradient.")
    seed: int = 0

    def rate(self, step: int) -> float:
        """A linear rise, then half a cosine. Steps count from 1, and none has a rate of 0."""
        rising = math.ceil(self.warmup * self.steps)
        if step <= rising:
            return self.learning_rate * step / rising
        return self.learning_rate * (1 + math.cos(math.pi * (step - rising) / (self.steps - rising + 1))) / 2
