"""Tuning a model. `loop`, `schedule` and `checkpoints` serve any model; the rest, vision-language ones."""
