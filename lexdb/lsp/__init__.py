"""A language server, which brings substitutes, senses and hints to any editor."""
