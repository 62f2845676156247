"""`make campaigns` runs the long tests at their full size."""

import os

FULL_SIZE = bool(os.environ.get("FELTWORK_FULL_SIZE"))
