"""Read gold sets as they were published, and score answers against them."""
