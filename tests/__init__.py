import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the holecard command does, and before numpy is imported.
