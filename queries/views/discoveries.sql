-- A term that has no synonym has NULL for it. The pairs that the user marked as wrong are left out.
SELECT d.word, nullif(d.synonym, '') AS synonym, d.kind, CAST(d.score / 1000.0 AS DOUBLE) AS score,
       d.evidence, d.snippet, documents.title, sources.name AS source
FROM discovered AS d
JOIN sources ON sources.id = d.source_id
LEFT JOIN documents ON documents.id = d.document_id
WHERE lower(d.word || '  ' || d.synonym) NOT IN (
    SELECT lower(a.word || '  ' || b.word)
    FROM sources AS marker CROSS JOIN word_links AS k CROSS JOIN words AS a CROSS JOIN words AS b
    WHERE k.source_id = marker.id AND k.relation = 12 AND a.id = k.word_id AND b.id = k.target_id
)
