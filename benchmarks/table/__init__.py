"""The whole table against a bare pygame program and a bare SQLite commit, in one run."""
