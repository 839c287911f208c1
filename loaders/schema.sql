-- The tables of a lexdb database. The views over them, which show words as text, are in queries/.
-- Coded columns (pos, tag, relation, space, register) are listed in lexdb/codes.py.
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
    source_id INTEGER NOT NULL REFERENCES sources,
    pos INTEGER NOT NULL,
    register INTEGER NOT NULL,
    gloss TEXT
);

CREATE TABLE senses (
    synset_id INTEGER NOT NULL REFERENCES synsets,
    position INTEGER NOT NULL,  -- among the synset's members
    word_id INTEGER NOT NULL REFERENCES words,
    rank INTEGER NOT NULL,      -- among the word's senses, from 1
    count INTEGER NOT NULL,     -- in the wordnet's tagged text
    PRIMARY KEY (synset_id, position)
) WITHOUT ROWID;
CREATE INDEX senses_by_word ON senses (word_id);

CREATE TABLE synset_links (
    synset_id INTEGER NOT NULL REFERENCES synsets,
    relation INTEGER NOT NULL,
    target_id INTEGER NOT NULL REFERENCES synsets,
    PRIMARY KEY (synset_id, relation, target_id)
) WITHOUT ROWID;

-- The content lemmas of each definition, as a set.
CREATE TABLE definition_words (
    synset_id INTEGER NOT NULL REFERENCES synsets,
    word_id INTEGER NOT NULL REFERENCES words,
    prominence INTEGER NOT NULL,  -- 2: a clause by itself; 1: opens a clause; 0: elsewhere
    PRIMARY KEY (synset_id, word_id)
) WITHOUT ROWID;

CREATE TABLE word_links (
    source_id INTEGER NOT NULL REFERENCES sources,
    relation INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words,
    target_id INTEGER NOT NULL REFERENCES words,
    PRIMARY KEY (source_id, relation, word_id, target_id)
) WITHOUT ROWID;

CREATE TABLE synonym_links (
    source_id INTEGER NOT NULL REFERENCES sources,
    word_id INTEGER NOT NULL REFERENCES words,
    pos INTEGER NOT NULL,
    synonym_id INTEGER NOT NULL REFERENCES words,
    weight INTEGER NOT NULL,
    PRIMARY KEY (source_id, word_id, pos, synonym_id)
) WITHOUT ROWID;

-- The documents of a corpus, and the concepts of ESA.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources,
    title TEXT,
    url TEXT
);

CREATE TABLE word_counts (
    word_id INTEGER NOT NULL REFERENCES words,
    source_id INTEGER NOT NULL REFERENCES sources,
    occurrences INTEGER NOT NULL,  -- of this very form, in any letter case
    capitalised INTEGER NOT NULL,  -- of those, with a capital inside a sentence
    documents INTEGER NOT NULL,    -- that hold any form of this lemma
    PRIMARY KEY (word_id, source_id)
) WITHOUT ROWID;

-- One row of a sparse matrix: the documents or words that a word was seen with, and how often.
CREATE TABLE pair_counts (
    source_id INTEGER NOT NULL REFERENCES sources,
    relation INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words,
    others BLOB NOT NULL,  -- int32, ascending
    amounts BLOB NOT NULL, -- int32
    PRIMARY KEY (source_id, relation, word_id)
);

CREATE TABLE concept_weights (
    source_id INTEGER NOT NULL REFERENCES sources,
    word_id INTEGER NOT NULL REFERENCES words,
    document_id INTEGER NOT NULL REFERENCES documents,
    weight INTEGER NOT NULL,
    PRIMARY KEY (source_id, word_id, document_id)
) WITHOUT ROWID;

-- ---------------------------------------------------------------------------------------------
-- What is derived from all the sources together. A load refreshes these.

-- The ways to read a form, and to inflect a lemma.
CREATE TABLE forms (
    word_id INTEGER NOT NULL REFERENCES words,
    tag INTEGER NOT NULL,
    choice INTEGER NOT NULL,  -- 0 is the form to write
    form_id INTEGER NOT NULL REFERENCES words,
    share INTEGER NOT NULL,   -- of the form's occurrences that are this reading
    PRIMARY KEY (word_id, tag, choice)
) WITHOUT ROWID;
CREATE INDEX forms_by_form ON forms (form_id);

-- Other spellings of a word: British for English, kana and variant kanji for Japanese.
CREATE TABLE spellings (
    variant_id INTEGER PRIMARY KEY REFERENCES words,
    word_id INTEGER NOT NULL REFERENCES words
);

CREATE TABLE vectors (
    space INTEGER NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words,
    amounts BLOB NOT NULL,  -- int8
    PRIMARY KEY (space, word_id)
);

-- The shortlist that `blend` ranks for a word, with what the dictionaries say for each.
CREATE TABLE candidates (
    word_id INTEGER NOT NULL REFERENCES words,
    pos INTEGER NOT NULL,
    others BLOB NOT NULL,   -- int32, ascending
    amounts BLOB NOT NULL,  -- int8: for each candidate, the columns of `blend.EVIDENCE`, then register
    PRIMARY KEY (word_id, pos)
);

-- Per-word figures from the tables above, laid out as the .npy arrays that the engine indexes.
CREATE TABLE arrays (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL
);
