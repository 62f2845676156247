"""Serves imports that have yet to be pointed at `controller.players`."""

from controller.players import hint as hint
