-- The tables of a lexdb database. The views over them, which show words as text, are in queries/.
-- Coded columns (pos, tag, relation, space, register, kind, basis, scale) are in lexdb/storage/codes.py.
-- Arcs and frames are numbered in grammar_codes.py beside it, labels in labels.py, and clues and
-- marks in sense_codes.py.
-- Integer weights, shares and scores are thousandths. Arrays in blobs are little-endian.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE sources (
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    licence TEXT NOT NULL,
    credit TEXT NOT NULL DEFAULT '',
    weight REAL NOT NULL DEFAULT 1,        -- how much its evidence counts in `blend`
    documents INTEGER NOT NULL DEFAULT 0,
    tokens INTEGER NOT NULL DEFAULT 0,
    sampling INTEGER NOT NULL DEFAULT 1,   -- joint document counts cover one document in this many
    frozen INTEGER NOT NULL DEFAULT 0,     -- came with the starter
    origin TEXT NOT NULL DEFAULT '',       -- a hash of where it was read from
    fingerprint TEXT NOT NULL DEFAULT '',  -- a hash of its bytes and of how they were read
    id INTEGER PRIMARY KEY,
    UNIQUE (name, kind)
);

-- Every lemma, inflected form, phrase and name that another table refers to.
CREATE TABLE words (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL UNIQUE
);

-- ---------------------------------------------------------------------------------------------
-- What each source said. Removing a source removes its rows from these tables.

CREATE TABLE synsets (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id),
    pos INTEGER NOT NULL,
    register INTEGER NOT NULL,
    gloss TEXT
);
CREATE INDEX marked_synsets ON synsets (register) WHERE register > 0;

CREATE TABLE senses (
    synset_id INTEGER NOT NULL REFERENCES synsets (id),
    position INTEGER NOT NULL,  -- among the synset's members
    word_id INTEGER NOT NULL REFERENCES words (id),
    rank INTEGER NOT NULL,      -- among the word's senses, from 1
    count INTEGER NOT NULL,     -- in the wordnet's tagged text
    PRIMARY KEY (synset_id, position)
) WITHOUT ROWID;
CREATE INDEX senses_by_word ON senses (word_id);

-- What names a sense in any wordnet. A WordNet sense key is stored from its "%" on, without its
-- lemma. A sense that has none gets "#" and its synset's interlingual index, or else its id.
CREATE TABLE sense_keys (
    synset_id INTEGER NOT NULL REFERENCES synsets (id),
    position INTEGER NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (synset_id, position)
) WITHOUT ROWID;

CREATE TABLE synset_links (
    synset_id INTEGER NOT NULL REFERENCES synsets (id),
    relation INTEGER NOT NULL,
    target_id INTEGER NOT NULL REFERENCES synsets (id),
    PRIMARY KEY (synset_id, relation, target_id)
) WITHOUT ROWID;

-- The content lemmas of each definition, as a set.
CREATE TABLE definition_words (
    synset_id INTEGER NOT NULL REFERENCES synsets (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    prominence INTEGER NOT NULL,  -- 2: a clause by itself; 1: opens a clause; 0: elsewhere
    PRIMARY KEY (synset_id, word_id)
) WITHOUT ROWID;
CREATE INDEX definition_words_by_word ON definition_words (word_id);

-- One sense of a word, as one dictionary or sense-tagged text has it.
CREATE TABLE meanings (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    key TEXT,                -- as in `sense_keys`; a meaning with none is matched by its clues
    marks INTEGER NOT NULL,  -- the bits of `Mark`
    gloss TEXT
);

-- What goes with each meaning: the words that define it, its synonyms, and its surroundings in use.
CREATE TABLE clues (
    meaning_id INTEGER NOT NULL REFERENCES meanings (id),
    clue INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words (id),
    count INTEGER NOT NULL,
    PRIMARY KEY (meaning_id, clue, word_id)
) WITHOUT ROWID;
CREATE INDEX defining_clues_by_word ON clues (word_id) WHERE clue BETWEEN 3 AND 5;

CREATE TABLE word_links (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    relation INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words (id),
    target_id INTEGER NOT NULL REFERENCES words (id),
    PRIMARY KEY (source_id, relation, word_id, target_id)
) WITHOUT ROWID;

CREATE TABLE synonym_links (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    synonym_id INTEGER NOT NULL REFERENCES words (id),
    weight INTEGER NOT NULL,
    PRIMARY KEY (source_id, word_id, pos, synonym_id)
) WITHOUT ROWID;

-- What a dictionary says of how a word is used, such as that it is uncountable or obsolete.
CREATE TABLE word_labels (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    label INTEGER NOT NULL,
    share INTEGER NOT NULL,  -- of the word's senses in this part of speech that have the label
    PRIMARY KEY (source_id, word_id, pos, label)
) WITHOUT ROWID;

-- The documents of a corpus, and the concepts of ESA.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id),
    title TEXT,
    url TEXT
);

CREATE TABLE word_counts (
    word_id INTEGER NOT NULL REFERENCES words (id),
    source_id INTEGER NOT NULL REFERENCES sources (id),
    occurrences INTEGER NOT NULL,  -- of this very form, in any letter case
    capitalised INTEGER NOT NULL,  -- of those, with a capital inside a sentence
    documents INTEGER NOT NULL,    -- that hold any form of this lemma
    PRIMARY KEY (word_id, source_id)
) WITHOUT ROWID;

-- One row of a sparse matrix: the documents or words that a word was seen with, and how often.
CREATE TABLE pair_counts (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    relation INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words (id),
    others BLOB NOT NULL,  -- int32, ascending
    amounts BLOB NOT NULL, -- uint8, uint16 or int32, as its length beside that of `others` tells
    PRIMARY KEY (source_id, relation, word_id)
);

CREATE TABLE concept_weights (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    word_id INTEGER NOT NULL REFERENCES words (id),
    document_id INTEGER NOT NULL REFERENCES documents (id),
    weight INTEGER NOT NULL,
    PRIMARY KEY (source_id, word_id, document_id)
) WITHOUT ROWID;

-- How often a descriptor filled a frame with a word: in a corpus, or by a search service's count.
CREATE TABLE expressions (
    word_id INTEGER NOT NULL REFERENCES words (id),
    descriptor_id INTEGER NOT NULL REFERENCES words (id),
    frame TEXT NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources (id),
    frequency INTEGER NOT NULL,
    PRIMARY KEY (word_id, descriptor_id, frame, source_id)
) WITHOUT ROWID;

-- A few places where each expression was seen. A starter keeps only the document.
CREATE TABLE snippets (
    word_id INTEGER NOT NULL REFERENCES words (id),
    descriptor_id INTEGER NOT NULL REFERENCES words (id),
    frame TEXT NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources (id),
    document_id INTEGER NOT NULL REFERENCES documents (id),
    before TEXT,
    expression TEXT,
    after TEXT
);
CREATE INDEX snippets_by_pair ON snippets (word_id, descriptor_id);

-- What a corpus's text shows of its own terms, with one place where it does. A row with no
-- `other` is about one term, and any other row is about two.
CREATE TABLE sightings (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    kind TEXT NOT NULL,
    term TEXT NOT NULL,
    other TEXT NOT NULL,
    occurrences INTEGER NOT NULL,
    document_id INTEGER NOT NULL REFERENCES documents (id),
    snippet TEXT NOT NULL,
    PRIMARY KEY (source_id, kind, term, other)
);

-- The replies that an unfinished harvest has had, so that it can resume.
CREATE TABLE searches (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    phrase TEXT NOT NULL,
    reply TEXT NOT NULL,
    PRIMARY KEY (source_id, phrase)
);

-- ---------------------------------------------------------------------------------------------
-- What is derived from all the sources together. A load refreshes these. In a copy of the starter,
-- starter_journal_<name> keeps the starter's own rows wherever a load has changed the table <name>.

-- The ways to read a form, and to inflect a lemma.
CREATE TABLE forms (
    word_id INTEGER NOT NULL REFERENCES words (id),
    tag INTEGER NOT NULL,
    choice INTEGER NOT NULL,  -- 0 is the form to write
    form_id INTEGER NOT NULL REFERENCES words (id),
    share INTEGER NOT NULL,   -- of the form's occurrences that are this reading
    PRIMARY KEY (word_id, tag, choice)
) WITHOUT ROWID;
CREATE INDEX forms_by_form ON forms (form_id);

-- Other spellings of a word: British for English, kana and variant kanji for Japanese.
CREATE TABLE spellings (
    variant_id INTEGER PRIMARY KEY REFERENCES words (id),
    word_id INTEGER NOT NULL REFERENCES words (id)
);

CREATE TABLE vectors (
    space INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words (id),
    amounts BLOB NOT NULL,  -- int8
    PRIMARY KEY (space, word_id)
);

-- The senses of all the sources, merged. A sense that no wordnet has belongs to synset 0.
CREATE TABLE known_senses (
    id INTEGER PRIMARY KEY,
    lemma TEXT NOT NULL,      -- in lower case, so that a name is among the senses of its word
    pos INTEGER NOT NULL,
    rank INTEGER NOT NULL,    -- from 1, with the wordnets' senses first and in their order
    key TEXT NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words (id),
    synset_id INTEGER NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources (id),
    marks INTEGER NOT NULL,
    count INTEGER NOT NULL,   -- in tagged text
    label TEXT NOT NULL,
    listed TEXT,              -- its synonyms beyond those of its synset, one on each line
    definition TEXT
);
CREATE INDEX known_senses_by_lemma ON known_senses (lemma, pos, rank);

-- The sense that each meaning was matched with.
CREATE TABLE meaning_senses (
    meaning_id INTEGER PRIMARY KEY REFERENCES meanings (id),
    sense_id INTEGER NOT NULL REFERENCES known_senses (id)
);
CREATE INDEX meaning_senses_by_sense ON meaning_senses (sense_id);

-- The clues of each lemma that has several senses, laid out as lexdb/storage/profiles.py says.
CREATE TABLE sense_profiles (
    lemma TEXT NOT NULL,
    pos INTEGER NOT NULL,
    senses BLOB NOT NULL,
    seen BLOB NOT NULL,  -- sorted by key
    ties BLOB NOT NULL,  -- sorted by word
    PRIMARY KEY (lemma, pos)
);

-- The shortlist that `blend` ranks for a word, with what the dictionaries say for each.
CREATE TABLE candidates (
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    others BLOB NOT NULL,   -- int32, ascending
    amounts BLOB NOT NULL,  -- int8: for each candidate, a column for each kind of evidence
    PRIMARY KEY (word_id, pos)
);

-- How well each of those candidates stands for each sense, for a word that has several.
CREATE TABLE affinities (
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    amounts BLOB NOT NULL,  -- int8: a row for each sense by its rank, with a column for each candidate
    PRIMARY KEY (word_id, pos)
);

-- The terms of each corpus and their synonyms. A term that has no synonym has '' for it.
CREATE TABLE discovered (
    source_id INTEGER NOT NULL REFERENCES sources (id),
    word TEXT NOT NULL,
    synonym TEXT NOT NULL,
    kind TEXT NOT NULL,
    score INTEGER NOT NULL,  -- the chance that it is right for this corpus
    evidence TEXT NOT NULL,
    document_id INTEGER REFERENCES documents (id),
    snippet TEXT,
    PRIMARY KEY (source_id, word, synonym)
);
CREATE INDEX discovered_by_word ON discovered (word);

-- Equation 2 of Masui et al. It is stored because not every SQL client has a logarithm.
CREATE TABLE descriptor_iwf (
    scale INTEGER NOT NULL,
    descriptor_id INTEGER NOT NULL REFERENCES words (id),
    iwf REAL NOT NULL,
    PRIMARY KEY (scale, descriptor_id)
) WITHOUT ROWID;

-- Each word's descriptors by `blend`, in a list for each of its senses.
CREATE TABLE ranked_descriptors (
    word_id INTEGER NOT NULL REFERENCES words (id),
    sense INTEGER NOT NULL DEFAULT 0,  -- the number of the list; 0 is the word's main one
    rank INTEGER NOT NULL,
    descriptor_id INTEGER NOT NULL REFERENCES words (id),
    kind INTEGER NOT NULL,
    basis INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (word_id, sense, rank)
) WITHOUT ROWID;
CREATE INDEX ranked_descriptors_by_descriptor ON ranked_descriptors (descriptor_id, score);

-- The lists of descriptors that a word has, unless it has only its own list 0. A short name has
-- the list of its long form, and "Python" has that of the title "Python (programming language)".
CREATE TABLE described_senses (
    word_id INTEGER NOT NULL REFERENCES words (id),
    rank INTEGER NOT NULL,       -- from 1, with the likeliest first
    synset_id INTEGER NOT NULL,  -- a sense has a row for each wordnet sense in it, or one with 0
    topic_id INTEGER NOT NULL REFERENCES words (id),  -- with `sense`, it names the list
    sense INTEGER NOT NULL,
    share INTEGER NOT NULL,      -- of the word's uses that have this row's part of the sense
    PRIMARY KEY (word_id, rank, synset_id)
) WITHOUT ROWID;
CREATE INDEX described_senses_by_topic ON described_senses (topic_id, sense);

-- Each word's synonyms by `blend`, with no sentence.
CREATE TABLE ranked_synonyms (
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    synonym_id INTEGER NOT NULL REFERENCES words (id),
    score INTEGER NOT NULL,
    PRIMARY KEY (word_id, pos, rank)
) WITHOUT ROWID;

-- Centrality in the graph that has an edge for each row of `ranked_synonyms`, weighted by score.
CREATE TABLE centralities (
    word_id INTEGER PRIMARY KEY REFERENCES words (id),
    degree REAL NOT NULL,
    pagerank REAL NOT NULL
);

CREATE INDEX centralities_by_pagerank ON centralities (pagerank);

-- What the views need of the blobs above, to compute equations 7 and 8 in plain SQL.
CREATE TABLE word_norms (
    word_id INTEGER PRIMARY KEY REFERENCES words (id),
    esa_length REAL NOT NULL,
    documents INTEGER NOT NULL  -- C(a) as the joint counts have it, for a word that is a top synonym
);

-- C(a, b) for every two of a word's top synonyms, with the lower id first.
CREATE TABLE joint_documents (
    first_id INTEGER NOT NULL REFERENCES words (id),
    second_id INTEGER NOT NULL REFERENCES words (id),
    documents INTEGER NOT NULL,
    PRIMARY KEY (first_id, second_id)
) WITHOUT ROWID;

-- The dot product of two ESA vectors, in millionths, with the lower id first. It is here for each
-- pair of `joint_documents` and each row of `ranked_synonyms`, unless it is 0.
CREATE TABLE concept_products (
    first_id INTEGER NOT NULL REFERENCES words (id),
    second_id INTEGER NOT NULL REFERENCES words (id),
    product INTEGER NOT NULL,
    PRIMARY KEY (first_id, second_id)
) WITHOUT ROWID;

-- How often each lemma was used in each part of speech.
CREATE TABLE lemma_counts (
    word_id INTEGER NOT NULL REFERENCES words (id),
    pos INTEGER NOT NULL,
    occurrences INTEGER NOT NULL,
    PRIMARY KEY (word_id, pos)
) WITHOUT ROWID;

-- The name of each link that has collocates. lexdb/storage/grammar_codes.py numbers the links.
CREATE TABLE link_names (
    link INTEGER PRIMARY KEY,
    pos INTEGER NOT NULL,
    relation TEXT NOT NULL,
    collocate_pos INTEGER NOT NULL
);
CREATE INDEX link_names_by_relation ON link_names (relation);

-- Each word's collocates by logDice. The score is stored because not every client has a logarithm.
CREATE TABLE ranked_collocates (
    word_id INTEGER NOT NULL REFERENCES words (id),
    link INTEGER NOT NULL REFERENCES link_names (link),
    collocate_id INTEGER NOT NULL REFERENCES words (id),
    frequency INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (word_id, link, collocate_id)
) WITHOUT ROWID;

-- Per-word figures from the tables above, laid out as the .npy arrays that the engine indexes.
CREATE TABLE arrays (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL
);
