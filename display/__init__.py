"""Draws a scene and reports touches. It knows no rules, money or devices."""
