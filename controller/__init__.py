"""Runs the table: commands, the loop, the flows of play and the store."""
