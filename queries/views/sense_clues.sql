-- lexdb/storage/sense_codes.py numbers the clues, and grammar_codes.py the frames and links.
-- CROSS JOIN fixes SQLite's join order, so that a look-up by word starts from `known_senses`.
SELECT s.lemma AS word, substr('nvar', s.pos + 1, 1) AS pos, s.key,
       CASE
           WHEN c.clue < 16 THEN CASE c.clue
               WHEN 0 THEN 'tagged' WHEN 1 THEN 'cited' WHEN 2 THEN 'listed' WHEN 3 THEN 'defining'
               WHEN 4 THEN 'opening' WHEN 5 THEN 'equivalent' WHEN 6 THEN 'translated'
               WHEN 7 THEN 'substitute' WHEN 8 THEN 'near' WHEN 9 THEN 'left' WHEN 10 THEN 'right' END
           WHEN c.clue < 96 THEN 'frame:' || CASE c.clue - 16
               WHEN 0 THEN 'nothing' WHEN 1 THEN 'object' WHEN 2 THEN 'two_objects' WHEN 3 THEN 'to'
               WHEN 4 THEN 'object_to' WHEN 5 THEN 'clause' WHEN 6 THEN 'object_clause'
               WHEN 7 THEN 'question' WHEN 8 THEN 'ing' WHEN 9 THEN 'object_ing' WHEN 10 THEN 'bare'
               WHEN 11 THEN 'object_bare' WHEN 12 THEN 'adjective' WHEN 13 THEN 'object_adjective'
               WHEN 14 THEN 'hidden' WHEN 65 THEN 'counted' WHEN 66 THEN 'plural' WHEN 67 THEN 'no_determiner'
               WHEN 68 THEN 'attributive' WHEN 69 THEN 'predicative' WHEN 70 THEN 'passive'
               ELSE CASE WHEN c.clue < 56 THEN '' ELSE 'object_' END || 'preposition' || coalesce(
                   (SELECT '_' || relation FROM link_names WHERE link = 32 + 2 * ((c.clue - 32) % 24)), '')
               END
           WHEN c.clue < 200 THEN
               CASE WHEN c.clue < 128 THEN 'form:' WHEN c.clue < 160 THEN 'left:' ELSE 'right:' END
               || CASE c.clue % 32
               WHEN 0 THEN 'NN' WHEN 1 THEN 'NNS' WHEN 2 THEN 'PROPN' WHEN 3 THEN 'VB' WHEN 4 THEN 'VBP'
               WHEN 5 THEN 'VBZ' WHEN 6 THEN 'VBD' WHEN 7 THEN 'VBN' WHEN 8 THEN 'VBG' WHEN 9 THEN 'ADJ'
               WHEN 10 THEN 'ADV' WHEN 11 THEN 'AUX' WHEN 12 THEN 'ADP' WHEN 13 THEN 'RP'
               WHEN 14 THEN 'SCONJ' WHEN 15 THEN 'CCONJ' WHEN 16 THEN 'DET' WHEN 17 THEN 'PRON'
               WHEN 18 THEN 'PRPS' WHEN 19 THEN 'NUM' WHEN 20 THEN 'TO' WHEN 21 THEN 'POS'
               WHEN 22 THEN 'NOT' WHEN 23 THEN 'INTJ' WHEN 24 THEN 'SYM' WHEN 25 THEN 'X'
               WHEN 26 THEN 'PUNCT' END
           -- `link_names` has only the links that have collocates, so it names just the prepositions.
           ELSE 'arc:' || CASE c.clue - 200
               WHEN 0 THEN 'object' WHEN 1 THEN 'object_of' WHEN 2 THEN 'subject' WHEN 3 THEN 'subject_of'
               WHEN 4 THEN 'modifier' WHEN 5 THEN 'modifies' WHEN 6 THEN 'predicate'
               WHEN 7 THEN 'predicate_of' WHEN 8 THEN 'compound' WHEN 9 THEN 'compound_of'
               WHEN 10 THEN 'possessor' WHEN 11 THEN 'possessor_of' WHEN 12 THEN 'adverb'
               WHEN 13 THEN 'modifies' WHEN 14 THEN 'adverb' WHEN 15 THEN 'modifies'
               ELSE CASE WHEN c.clue < 232 THEN 'and' ELSE coalesce(
                   (SELECT relation FROM link_names WHERE link = c.clue - 200),
                   CASE c.clue % 2 WHEN 0 THEN 'preposition' ELSE 'object_of_preposition' END) END
               END
       END AS clue,
       (SELECT nullif(word, '') FROM words WHERE id = c.word_id) AS other_word,
       c.count, sources.name AS source
FROM known_senses AS s
CROSS JOIN meaning_senses AS matched
CROSS JOIN meanings AS m
CROSS JOIN sources
CROSS JOIN clues AS c
WHERE matched.sense_id = s.id AND m.id = matched.meaning_id AND sources.id = m.source_id
  AND c.meaning_id = m.id
