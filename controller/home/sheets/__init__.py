"""The pages of a home table."""
