"""What the games share: the hand itself, dealing, betting, pots and the showdown."""
