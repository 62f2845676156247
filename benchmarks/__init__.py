"""Measures the product. Each module with a `main` is a command."""

import controller  # noqa: F401  It sets numpy up as the product has it, so it must come first.
