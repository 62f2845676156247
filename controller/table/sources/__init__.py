"""Where a hand's cards come from. To the engine they are all the same: a `Deal`."""
