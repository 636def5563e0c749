import gc
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the holecard command does, and before numpy is imported.
gc.set_threshold(100_000, 10, 10)  # At the usual threshold, collecting garbage takes a tenth of the suite's time.
