import itertools
import json
import math

import pytest
import torch

from ocrgen.core.errors import OcrgenError
from ocrgen.train import loop
from ocrgen.train.schedule import Schedule

POINTS = torch.randn(64, 3, generator=torch.Generator().manual_seed(0))


class Stop(Exception):
    pass


def squared_error(model, points):
    return (model(points)[:, 0] - points.sum(1)).square().sum()


def run(out, sizes=(4,), dropout=0.0, stop_at=0, loss=squared_error, **schedule):
    def batches(place):
        at, turn = place or (0, 0)
        for number in itertools.count(turn):
            size = sizes[number % len(sizes)]
            points, at = POINTS[torch.arange(at, at + size) % len(POINTS)], at + size
            yield loop.Batch(points, size, (at, number + 1), {"points": size})

    def report(step):
        if step.step == stop_at:
            raise Stop

    accelerator = loop.start(0)
    model = torch.nn.Sequential(torch.nn.Linear(3, 8), torch.nn.Dropout(dropout), torch.nn.Linear(8, 1))
    plan = Schedule(**{"steps": 8, "learning_rate": 0.05, **schedule})
    last = loop.train(accelerator, model, batches, loss, plan, out, {"data": "points"}, 3, report)
    return last, torch.nn.utils.parameters_to_vector(model.parameters()).detach().cpu()


def test_the_rate_rises_in_a_line_and_falls_in_a_cosine():
    rates = [Schedule(steps=5, warmup=0.4, learning_rate=1).rate(step) for step in range(1, 6)]
    assert rates == pytest.approx([0.5, 1, 0.5 + math.sqrt(2) / 4, 0.5, 0.5 - math.sqrt(2) / 4])


def test_a_model_learns(tmp_path):
    last, _ = run(tmp_path, steps=80)
    first = json.loads((tmp_path / "log.jsonl").read_text().splitlines()[0])
    assert last.loss < first["loss"] / 100
    assert last.counts == {"points": 320}


def test_unequal_batches_accumulate_to_one_large_batch(tmp_path):
    whole, whole_weights = run(tmp_path / "whole", sizes=(8,))
    cut, cut_weights = run(tmp_path / "cut", sizes=(1, 7), accumulate=2)
    assert cut.loss == pytest.approx(whole.loss, rel=1e-4)
    assert torch.allclose(cut_weights, whole_weights, atol=1e-5)


def test_a_resumed_run_is_the_unbroken_one_even_with_dropout(tmp_path):
    last, weights = run(tmp_path / "whole", dropout=0.3)
    with pytest.raises(Stop):
        run(tmp_path / "broken", dropout=0.3, stop_at=5)
    for _ in ("resumed", "already finished"):
        again, resumed = run(tmp_path / "broken", dropout=0.3)
        assert again == last
        assert torch.equal(resumed, weights)
        assert (tmp_path / "broken/log.jsonl").read_text() == (tmp_path / "whole/log.jsonl").read_text()


def test_nothing_else_is_overwritten(tmp_path):
    run(tmp_path / "run")
    saved = (tmp_path / "run/checkpoint.pt").read_bytes()
    with pytest.raises(OcrgenError, match=r"learning_rate was 0\.05"):
        run(tmp_path / "run", learning_rate=0.1)
    with pytest.raises(OcrgenError, match="holds other files"):
        run(tmp_path)
    assert (tmp_path / "run/checkpoint.pt").read_bytes() == saved
    (tmp_path / "run/checkpoint.pt").write_bytes(saved[:100])
    with pytest.raises(OcrgenError, match="is damaged"):
        run(tmp_path / "run")


def test_a_run_that_diverges_saves_nothing_and_may_start_again(tmp_path):
    with pytest.raises(OcrgenError, match="not finite at step 1"):
        run(tmp_path, loss=lambda model, points: squared_error(model, points) * math.inf)
    assert not (tmp_path / "checkpoint.pt").exists()
    assert run(tmp_path, learning_rate=0.01)[0].step == 8
