"""The Pico's pins, by GP number."""

from firmware.mechanism import COUNT_BEAM, CUT, EXIT_BEAM, FEED, LEFT, RIGHT

MOTORS = {CUT: 10, LEFT: 11, RIGHT: 12, FEED: 13}  # High runs the motor.
BEAMS = {COUNT_BEAM: 16, EXIT_BEAM: 17}  # Low while a card is in the beam.
LID = 18  # Grounded while the lid is shut.
RESCUE = 22  # Grounded at power-on, it keeps the firmware from starting.
READER_TX, READER_RX = 0, 1
