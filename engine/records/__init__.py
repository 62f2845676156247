"""Hands as text: the action notation, hand files, and the story in words."""
