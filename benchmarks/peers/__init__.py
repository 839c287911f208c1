"""lexdb beside its peers. Each file here compares one kind of work."""
