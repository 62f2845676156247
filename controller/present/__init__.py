"""Turns views into scenes, and says what each part of a scene does."""
