-- Sinha and Mihalcea's directed graph among a word's top eight synonyms. DSim is larger from the
-- rarer word, so the edge runs that way; on a tie, from the later in the alphabet.
SELECT word, pos, CAST(CASE WHEN forward THEN one ELSE other END AS TEXT) AS tail,
       CAST(CASE WHEN forward THEN other ELSE one END AS TEXT) AS head,
       CAST(joint * 1.0 / CASE WHEN forward THEN of_one ELSE of_other END * esa AS DOUBLE) AS weight
FROM (
    SELECT w.word, substr('nvar', p.pos + 1, 1) AS pos, one.word AS one, other.word AS other,
           j.documents AS joint, a.documents AS of_one, b.documents AS of_other,
           x.product / (a.esa_length * b.esa_length) AS esa,
           a.documents < b.documents OR a.documents = b.documents AND one.word > other.word AS forward
    FROM words AS w
    CROSS JOIN ranked_synonyms AS p
    CROSS JOIN word_norms AS a
    CROSS JOIN ranked_synonyms AS q
    CROSS JOIN concept_products AS x
    CROSS JOIN joint_documents AS j
    CROSS JOIN word_norms AS b
    CROSS JOIN words AS one
    CROSS JOIN words AS other
    WHERE p.word_id = w.id AND p.rank <= 8 AND a.word_id = p.synonym_id
      AND q.word_id = p.word_id AND q.pos = p.pos AND q.rank > p.rank AND q.rank <= 8
      -- Each of these two needs both p and q, so DuckDB cannot join x before it has paired them.
      AND x.first_id = CASE WHEN p.synonym_id < q.synonym_id THEN p.synonym_id ELSE q.synonym_id END
      AND x.second_id = CASE WHEN p.synonym_id < q.synonym_id THEN q.synonym_id ELSE p.synonym_id END
      AND j.first_id = x.first_id AND j.second_id = x.second_id
      AND b.word_id = q.synonym_id AND one.id = p.synonym_id AND other.id = q.synonym_id
) AS pairs
