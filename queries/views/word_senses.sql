-- A name is listed under its word in lower case. `written` has its capitals.
SELECT s.lemma AS word, substr('nvar', s.pos + 1, 1) AS pos, s.rank, s.key, s.label, s.definition,
       s.count AS tagged, w.word AS written, sources.name AS source
FROM known_senses AS s
CROSS JOIN words AS w
CROSS JOIN sources
WHERE w.id = s.word_id AND sources.id = s.source_id
