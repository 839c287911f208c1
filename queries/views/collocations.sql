SELECT w.word, CASE n.pos WHEN 0 THEN 'n' WHEN 1 THEN 'v' WHEN 2 THEN 'a' ELSE 'r' END AS pos,
       n.relation, c.word AS collocate, r.frequency, CAST(r.score / 1000.0 AS DOUBLE) AS score,
       CASE n.collocate_pos WHEN 0 THEN 'n' WHEN 1 THEN 'v' WHEN 2 THEN 'a' ELSE 'r' END AS collocate_pos
FROM ranked_collocates AS r
JOIN link_names AS n ON n.link = r.link
JOIN words AS w ON w.id = r.word_id
JOIN words AS c ON c.id = r.collocate_id
