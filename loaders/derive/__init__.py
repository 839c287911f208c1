"""The tables that derive from all sources together."""
