"""A Crazy 4 kiosk with no dealer: its money, its screens and its attendant's menu."""
