"""The lists of the signals of description, which are separate from that of substitution."""

from lexdb.support.signals import Signals

DECLARED = Signals()
signal = DECLARED.declare

# Only a language with `has_further_descriptor_signals` computes these and has weights for them.
FURTHER = Signals()
further_signal = FURTHER.declare
