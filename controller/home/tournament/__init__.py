"""Tournaments on one table, for any game with a pot.

A tournament's hands are ordinary hands, dealt between accounts of its own at its level's stakes.
Who has bought what and who is out are journal entries, which `Tournament` adds up for play and for
the audit alike. Only the clock is kept outside the journal. The `Director` runs it all.
"""
