"""The share of an export that a trainer validates on."""

from ocrgen.core.seeds import stream

_HELD_OUT = 0.05
_MOST_HELD_OUT = 2000  # rows; a trainer reads them all at each evaluation


class HeldOut:
    """Deals the rows of the split `train` between `train` and `val`. Those of another split are all `val`."""

    def __init__(self, split: str) -> None:
        self._trains = split == "train"
        self._sample, self._samples = "", 0
        self.last = "train" if self._trains else "val"
        self.rows = 0  # in `val`

    def share(self, key: str) -> str:
        """A sample's crops and its twin stay together. The first two samples go one to each share."""
        if self._trains and (sample := key.partition("-")[0]) != self._sample:
            self._sample, self._samples = sample, self._samples + 1
            drawn = self.rows < _MOST_HELD_OUT and stream(sample, "held out").random() < _HELD_OUT
            self.last = "val" if self._samples == 2 or (self._samples > 2 and drawn) else "train"
        self.rows += self.last == "val"
        return self.last
