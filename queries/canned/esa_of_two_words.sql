-- ESA similarity of any two words
-- The cosine of two ESA vectors, in plain SQL. Leave both empty for "tiger" and "lion", or 虎 and 猫.
SELECT a.word, b.word AS other, CAST((
    SELECT total(x.weight * y.weight) * 1e6 FROM esa_vectors AS x CROSS JOIN esa_vectors AS y
    WHERE x.word = a.word AND y.word = b.word AND y.concept_id = x.concept_id
) / (m.esa_length * n.esa_length) AS DOUBLE) AS esa
FROM words AS a JOIN word_norms AS m ON m.word_id = a.id,
     words AS b JOIN word_norms AS n ON n.word_id = b.id
WHERE a.word = coalesce(
    -- With lexdb's functions: headword(:word, 'esa_vectors'),
    nullif(trim(:word), ''), (SELECT iif(value = 'ja', '虎', 'tiger') FROM settings WHERE name = 'language')
) AND b.word = coalesce(
    -- With lexdb's functions: headword(:other, 'esa_vectors'),
    nullif(trim(:other), ''), (SELECT iif(value = 'ja', '猫', 'lion') FROM settings WHERE name = 'language')
)
