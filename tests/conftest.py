import os
from pathlib import Path

import cv2
from hypothesis import HealthCheck, settings

# One cache for all test runs and workers, apart from the user's. Its entries are keyed by content.
os.environ["OCRGEN_CACHE"] = str(Path(__file__).parent.parent / ".test_cache")
os.environ["XDG_STATE_HOME"] = os.path.join(os.environ["OCRGEN_CACHE"], ".state")
os.environ["OMP_NUM_THREADS"] = "1"
cv2.setNumThreads(1)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
