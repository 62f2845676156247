"""One SQLite file: a journal that is only added to, and the ledger that follows from it."""
