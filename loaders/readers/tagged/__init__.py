"""Readers that turn a file into texts whose words are tagged with WordNet senses."""
