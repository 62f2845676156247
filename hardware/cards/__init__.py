"""Real cards: the readers, the shuffler, and the tables that say which tag is which card."""
