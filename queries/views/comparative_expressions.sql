SELECT w.word, d.word AS descriptor, e.frame, e.frequency, sources.name AS source
FROM words AS w
JOIN expressions AS e ON e.word_id = w.id
JOIN words AS d ON d.id = e.descriptor_id
JOIN sources ON sources.id = e.source_id
