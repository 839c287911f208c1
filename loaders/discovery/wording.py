"""The small phrases that sentences of evidence share."""


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
