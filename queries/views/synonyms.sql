-- CROSS JOIN fixes SQLite's join order, so that a look-up by word uses the primary key.
SELECT w.word, nullif(substr('nvar', l.pos + 1, 1), '') AS pos, s.word AS synonym,
       sources.name AS source, CAST(l.weight / 1000.0 AS DOUBLE) AS weight
FROM words AS w
CROSS JOIN sources
CROSS JOIN synonym_links AS l
JOIN words AS s ON s.id = l.synonym_id
WHERE l.source_id = sources.id AND l.word_id = w.id
  -- The pairs that the user marked as wrong are left out.
  AND lower(w.word || '  ' || s.word) NOT IN (
    SELECT lower(a.word || '  ' || b.word)
    FROM sources AS marker CROSS JOIN word_links AS k CROSS JOIN words AS a CROSS JOIN words AS b
    WHERE k.source_id = marker.id AND k.relation = 12 AND a.id = k.word_id AND b.id = k.target_id
)
