SELECT w.word, c.degree, c.pagerank
FROM centralities AS c
JOIN words AS w ON w.id = c.word_id
