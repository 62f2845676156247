"""Runs the table: commands, the loop, the flows of play and the store."""

import os

# Our matrices are small. On busy cores numpy's threads make a computer player ten times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
