-- PageRank among a word's synonyms
-- Weighted PageRank over synonym_edges, in plain SQL. Leave word and pos empty for "bright", or 美しい.
WITH RECURSIVE
asked AS MATERIALIZED (
    SELECT coalesce(
        -- With lexdb's functions: headword(:word, 'synonym_rankings', :pos),
        nullif(trim(:word), ''), iif(value = 'ja', '美しい', 'bright')
    ) AS word, coalesce(
        -- With lexdb's functions: pos_letter(:pos),
        nullif(trim(:pos), ''), NULL
    ) AS pos
    FROM settings WHERE name = 'language'
),
entry AS (
    SELECT word, pos FROM synonym_rankings
    WHERE word = (SELECT word FROM asked) AND pos = coalesce((SELECT pos FROM asked), pos)
    ORDER BY instr('navr', pos) LIMIT 1
),
vertices AS MATERIALIZED (
    SELECT synonym, rank - 1 AS i FROM synonym_rankings
    WHERE word = (SELECT word FROM entry) AND pos = (SELECT pos FROM entry) AND rank <= 8
    -- With lexdb's functions: AND NOT is_offensive(synonym)
),
edges AS MATERIALIZED (
    SELECT tail, head, weight FROM synonym_edges
    WHERE word = (SELECT word FROM entry) AND pos = (SELECT pos FROM entry)
),
shares AS MATERIALIZED (
    SELECT a.i AS tail, b.i AS head, weight / sum(weight) OVER (PARTITION BY edges.tail) AS share
    FROM edges JOIN vertices AS a ON a.synonym = edges.tail JOIN vertices AS b ON b.synonym = edges.head
),
-- Every edge leads to a commoner word, so there is no cycle, and the ranks are exactly a sum over
-- all paths. Rank that reaches a vertex with no way out jumps at random, which only rescales them.
walks (i, mass) AS (
    SELECT i, 1.0 FROM vertices
    UNION ALL
    SELECT head, 0.85 * mass * share FROM walks JOIN shares ON tail = i
)
SELECT synonym, CAST(sum(mass) / sum(sum(mass)) OVER () AS DOUBLE) AS pagerank
FROM walks JOIN vertices USING (i)
GROUP BY synonym
ORDER BY pagerank DESC
