"""Players' phones at a home table: listening for them, seating them, and what they show."""
