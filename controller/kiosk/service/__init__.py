"""The attendant's menu, behind the key switch or the PIN."""
