"""Hands played by computer players on the engine alone: no screen, no store and no clock."""
