SELECT word, CAST(sense AS BIGINT) AS sense, topic, CAST(key AS TEXT) AS key,
       CAST(share / 1000.0 AS DOUBLE) AS probability, CAST(rank AS BIGINT) AS rank, descriptor,
       CASE kind WHEN 0 THEN 'broader' WHEN 1 THEN 'attribute' WHEN 2 THEN 'instance'
            WHEN 3 THEN 'metaphor' WHEN 4 THEN 'part' WHEN 5 THEN 'action' WHEN 7 THEN 'subject'
            WHEN 8 THEN 'object' WHEN 9 THEN 'manner' WHEN 10 THEN 'bearer' ELSE 'related'
       END AS kind,
       CAST(score / 1000.0 AS DOUBLE) AS score,
       CAST(basis & 3 > 0 AS INTEGER) AS harvested
FROM (
    -- A word with no rows in `described_senses` has one sense, which is its own list 0.
    SELECT w.word, CAST(1 AS BIGINT) AS sense, w.word AS topic, NULL AS key, 1000 AS share,
           r.rank, d.word AS descriptor, r.kind, r.score, r.basis
    FROM ranked_descriptors AS r
    JOIN words AS w ON w.id = r.word_id
    JOIN words AS d ON d.id = r.descriptor_id
    WHERE NOT EXISTS (SELECT 1 FROM described_senses AS s WHERE s.word_id = r.word_id)
      -- Without this, here and below, SQLite scans in the order of an index, which is far slower.
      AND r.word_id > 0
    UNION ALL
    -- Any other has a sense for each rank there. The row with the largest share stands for it.
    SELECT w.word, s.rank, t.word,
           (SELECT min(k.key) FROM known_senses AS k
            WHERE k.lemma = lower(w.word) AND k.synset_id = s.synset_id AND s.synset_id > 0),
           (SELECT sum(o.share) FROM described_senses AS o
            WHERE o.word_id = s.word_id AND o.rank = s.rank),
           r.rank, d.word, r.kind, r.score, r.basis
    FROM described_senses AS s
    JOIN ranked_descriptors AS r ON r.word_id = s.topic_id AND r.sense = s.sense
    JOIN words AS w ON w.id = s.word_id
    JOIN words AS t ON t.id = s.topic_id
    JOIN words AS d ON d.id = r.descriptor_id
    WHERE r.word_id > 0 AND NOT EXISTS (
        SELECT 1 FROM described_senses AS o WHERE o.word_id = s.word_id AND o.rank = s.rank
            AND (o.share > s.share OR o.share = s.share AND o.synset_id < s.synset_id)
    )
) AS lists
