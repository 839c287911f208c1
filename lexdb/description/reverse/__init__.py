"""The reverse dictionary: find a word from its description."""
