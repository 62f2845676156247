"""What a kiosk has that a table has not: a coin acceptor, a key, a door, a scanner, a printer."""
