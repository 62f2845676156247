"""Serves imports that have yet to be pointed at `crazy4`."""

from engine.games.crazy4 import QUALIFYING as QUALIFYING
from engine.games.crazy4 import exact as exact
from engine.games.crazy4 import least_credit as least_credit
from engine.games.crazy4 import most_antes as most_antes
from engine.games.crazy4 import opening_wagers as opening_wagers
from engine.games.crazy4 import queens_up_line as queens_up_line
from engine.games.crazy4 import settle as settle
from engine.games.crazy4 import super_bonus_line as super_bonus_line
from engine.games.crazy4 import why_not_bet as why_not_bet
