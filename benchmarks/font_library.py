"""What the font library and the variants cost: start-up, time for each crop, and a process's own memory.

    python benchmarks/font_library.py LANG [--fonts library] [--variants 0] [--count 5000]

Times are CPU time. Run it once beforehand, to fill the cache. It reads /proc, and so needs Linux.
"""

import argparse
import re
import time
from pathlib import Path

import ocrgen
from ocrgen.pipeline.prepare import prepare

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("lang")
parser.add_argument("--fonts")
parser.add_argument("--variants", type=float)
parser.add_argument("--count", type=int, default=5000)
arguments = parser.parse_args()

changes = {} if arguments.variants is None else {"fonts.variants": arguments.variants}
dataset = ocrgen.Dataset("words", lang=arguments.lang, fonts=arguments.fonts, set=changes)
prepare(dataset, arguments.count, print)
dataset[0].to_dict()
started = time.process_time()
rejections = sum(len(sample.rejections) for sample in dataset.samples(range(arguments.count)))
each = (time.process_time() - started) / arguments.count
own = int(re.findall(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000
print(f"start {started:.1f} s; {each * 1000:.2f} ms a crop; {own:.0f} MB; {rejections} drawn again")
