"""Stands in for PaddleOCR's tools/train.py, whose models and losses are in no package.

The arguments, the config, the datasets, the transforms, the sampler and the decoder are those of the package
paddleocr 2.10, driven as that script drives them. The network is a small one of our own.
"""

import importlib.util
import itertools
import logging
import sys
from pathlib import Path
from unittest import mock

import paddle

sys.path.insert(0, str(Path(importlib.util.find_spec("paddleocr").origin).parent))
sys.modules["ppocr.utils.export_model"] = mock.Mock()  # it imports the models

from ppocr.data import build_dataloader  # noqa: E402
from ppocr.postprocess import build_post_process  # noqa: E402
from tools import program  # noqa: E402

STEPS, COLUMNS = 3, 40

flags = program.ArgsParser().parse_args()
config = program.merge_config(program.load_config(flags.config), flags.opt)
logger = logging.getLogger("paddle_train")
train, held_out = (build_dataloader(config, mode, paddle.CPUPlace(), logger) for mode in ("Train", "Eval"))
reads = config["Architecture"]["model_type"] == "rec"
decoder = build_post_process(config["PostProcess"], config["Global"])
network = paddle.nn.Conv2D(3, len(decoder.character) if reads else 1, 3, padding=1, stride=8 if reads else 1)
optimizer = paddle.optimizer.Adam(0.01, parameters=network.parameters())

losses = []
for batch in itertools.islice(itertools.chain.from_iterable(itertools.repeat(train)), STEPS):
    output = network(batch[0])
    if reads:
        columns = paddle.nn.functional.adaptive_avg_pool2d(output, [1, COLUMNS])[:, :, 0].transpose([2, 0, 1])
        widths = paddle.full([len(batch[0])], COLUMNS, "int64")
        loss = paddle.nn.CTCLoss()(columns, batch[1].astype("int32"), widths, batch[3].astype("int64"))
    else:
        loss = paddle.nn.functional.binary_cross_entropy_with_logits(output[:, 0], batch[3], batch[4])
    loss.backward()
    optimizer.step()
    optimizer.clear_grad()
    losses.append(round(float(loss), 3))

report = f"{len(train.dataset)} rows, {sum(len(batch[0]) for batch in held_out)} evaluated"
if reads:
    # A dataset silently serves another row in the place of one that its encoder refuses.
    (encoder,) = (op for op in train.dataset.ops if type(op).__name__ == "MultiLabelEncode")
    whole = 0
    for row in train.dataset.data_lines:
        label = row.decode().rstrip("\n").split("\t")[1]
        encoded = encoder({"label": label, "image": None})
        whole += bool(encoded) and "".join(decoder.character[n] for n in encoded["label_ctc"] if n) == label
    report += f", {whole} labels encoded whole"
print(f"RESULT {report}; losses {losses}")
