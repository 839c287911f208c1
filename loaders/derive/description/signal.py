"""The list of the signals of description, which is separate from that of substitution."""

from lexdb.support.signals import Signals

DECLARED = Signals()
signal = DECLARED.declare
