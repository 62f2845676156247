"""One SQLite file: a journal that is only added to, and the ledger that follows from it.

Theory of operation. Everything that happens is an entry in the journal, and even an undo is a new
entry. An entry's money is stored with it as transfers between accounts, so the balances add up to
zero. Balances and hands' results are only summaries, which the audit rebuilds from the journal.

The loop records through `Books`, which applies a change in memory and stages its SQL. `Writer`
commits what was staged as one synced transaction, on another thread. The loop shows a result only
after its commit, so a power cut can lose nothing that anyone has seen.

SQLite does not notice every kind of damage, so there are three more checks. Each entry has a seal,
which is a hash chained to the entry before it. `Checksum` covers the balances and the remembered
state. `HighWater` notes the last entry's number in a separate file, which shows if the latest
commits have vanished. A store that fails a check is refused, and is never cleared or repaired.
"""
