"""Setting a real table up: finding its parts, checking them, and teaching it its decks."""
