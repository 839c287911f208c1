"""The particles that Japanese arcs tell apart, besides が and を."""

# Their places are stored in databases, so a new one goes last.
PARTICLES = (
    *("の", "に", "で", "と", "へ", "から", "より", "まで"),
    *("について", "によって", "として", "に対して", "にとって", "において"),
)
RELATION_ALIASES = {"を": "object", "が": "subject", "of": "の", "object_of_of": "object_of_の"}
