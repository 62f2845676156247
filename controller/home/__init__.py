"""A home game: people come and go, choose the games, and settle up at the end of the night."""
