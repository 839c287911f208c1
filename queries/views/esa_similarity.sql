-- Equation 8 of Sinha and Mihalcea, between a word and each of its ranked synonyms.
SELECT w.word, substr('nvar', r.pos + 1, 1) AS pos, s.word AS synonym,
       CAST(coalesce(x.product, 0) / (a.esa_length * b.esa_length) AS DOUBLE) AS esa
FROM ranked_synonyms AS r
JOIN words AS w ON w.id = r.word_id
JOIN words AS s ON s.id = r.synonym_id
JOIN word_norms AS a ON a.word_id = r.word_id
JOIN word_norms AS b ON b.word_id = r.synonym_id
LEFT JOIN concept_products AS x
  ON x.first_id = CASE WHEN r.word_id < r.synonym_id THEN r.word_id ELSE r.synonym_id END
 AND x.second_id = CASE WHEN r.word_id < r.synonym_id THEN r.synonym_id ELSE r.word_id END
