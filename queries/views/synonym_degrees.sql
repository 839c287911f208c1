-- Equation 9 over the graph of synonym_edges: the incoming weight, less the outgoing. It reads the
-- tables and not that view, so that each row computes only the edges of its own synonym.
SELECT w.word, substr('nvar', p.pos + 1, 1) AS pos, s.word AS synonym, CAST(coalesce((
    SELECT sum(j.documents * 1.0 * x.product / (a.esa_length * b.esa_length) / CASE
        WHEN a.documents < b.documents OR a.documents = b.documents AND s.word > other.word
        THEN -a.documents ELSE b.documents END)
    FROM word_norms AS a
    CROSS JOIN ranked_synonyms AS q
    CROSS JOIN word_norms AS b
    CROSS JOIN concept_products AS x
    CROSS JOIN joint_documents AS j
    CROSS JOIN words AS other
    WHERE a.word_id = p.synonym_id AND q.word_id = p.word_id AND q.pos = p.pos AND q.rank <= 8
      AND q.rank != p.rank AND b.word_id = q.synonym_id AND other.id = q.synonym_id
      AND x.first_id = CASE WHEN p.synonym_id < q.synonym_id THEN p.synonym_id ELSE q.synonym_id END
      AND x.second_id = CASE WHEN p.synonym_id < q.synonym_id THEN q.synonym_id ELSE p.synonym_id END
      AND j.first_id = x.first_id AND j.second_id = x.second_id
), 0.0) AS DOUBLE) AS degree
FROM ranked_synonyms AS p
JOIN words AS w ON w.id = p.word_id
JOIN words AS s ON s.id = p.synonym_id
WHERE p.rank <= 8
