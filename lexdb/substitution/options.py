"""The choices that a substitution query offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from lexdb import limits
from lexdb.errors import QueryError
from lexdb.limits import check_choice

Method: TypeAlias = Literal["blend", "degree", "pagerank", "biased-pagerank"]
Direction: TypeAlias = Literal["directed", "undirected", "reversed"]
Measure: TypeAlias = Literal["esa", "lsa"]
Spelling: TypeAlias = Literal["auto", "us", "uk"]

THRESHOLD = 0.58  # the confidence that `rewrite` asks of an edit


@dataclass(frozen=True, slots=True)
class Options:
    """`graph` and `similarity` shape the paper's methods only."""

    n: int = 10
    method: Method = "blend"
    graph: Direction = "directed"
    similarity: Measure = "esa"
    sources: Sequence[str] | None = None
    min_sources: int = 1
    spelling: Spelling = "auto"
    offensive: bool = False
    explain: bool = False
    max_vertices: int = limits.GRAPH_VERTICES
    by_sense: bool = False
    sense: str | None = None
    simpler: bool = False

    def __post_init__(self) -> None:
        limits.check_count(self.n)
        check_choice("method", self.method, Method)
        check_choice("graph", self.graph, Direction)
        check_choice("similarity", self.similarity, Measure)
        check_choice("spelling", self.spelling, Spelling)
        if self.min_sources < 1:
            raise QueryError("--min-sources must be 1 or more.")
        if self.method == "blend" and (self.graph, self.similarity) != ("directed", "esa"):
            raise QueryError("--graph and --similarity shape the paper's methods. Give a --method.")
        if self.method != "blend" and (self.by_sense or self.sense is not None):
            raise QueryError("The paper's methods know no senses. Leave out --method.")
        if self.method != "blend" and self.simpler:
            raise QueryError("The paper's methods cannot rank for plainness. Leave out --method.")
        if self.sense is not None:
            limits.check_text(self.sense, "sense")
        if self.sources is not None:
            names = self.sources.split(",") if isinstance(self.sources, str) else self.sources
            object.__setattr__(self, "sources", tuple(n.strip() for n in names if n.strip()))
