"""The list of the signals that `blend` ranks substitutes by."""

from lexdb.support.signals import Signals

DECLARED = Signals()
signal = DECLARED.declare
