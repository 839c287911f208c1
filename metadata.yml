# The plugin gives these descriptions to every lexdb database, whatever its file is called.
# It also adds the canned queries in queries/canned.
title: lexdb
description: Synonyms, descriptors and counts, with no language model.
source: WordNet, Moby, Roget, CC-CEDICT, EDICT, FreeDict, Wikipedia, Aozora Bunko and others; each database
  credits its own in its sources table
license: CC BY-SA 4.0 for the starter data; see the sources table for the rest
databases:
  en: &lexdb
    description: 'Start from a view: they show words as text. Filter one by word for a quick answer.'
    queries:
      substitute_in_a_sentence:
        title: Substitutes in a sentence
        description: Leave both empty for "He was a bright boy." and "bright", or 美しい花が咲いた。 and 美しい.
        sql: |
          SELECT json_extract(value, '$.lemma') AS synonym, json_extract(value, '$.replacement') AS replacement,
              CAST(json_extract(value, '$.score') AS DOUBLE) AS score
          FROM (SELECT value = 'ja' AS is_japanese FROM settings WHERE name = 'language'), json_each(substitute(
              coalesce(nullif(:text, ''), iif(is_japanese, '美しい花が咲いた。', 'He was a bright boy.')),
              coalesce(nullif(trim(:word), ''), iif(is_japanese, '美しい', 'bright'))))
          WHERE NOT is_offensive(json_extract(value, '$.lemma'))
      descriptors_of_a_word:
        title: A word's MURASAKI scores
        description: Leave it empty for "snow", or 雪.
        sql: |
          SELECT descriptor, frequency, iwf, score FROM descriptor_scores
          WHERE word = coalesce(headword(:word, 'descriptor_scores'),
                  (SELECT iif(value = 'ja', '雪', 'snow') FROM settings WHERE name = 'language'))
              -- SQLite can look these two up by index, which it cannot do with the subquery above.
              AND word IN (coalesce(headword(:word, 'descriptor_scores'), 'snow'),
                  coalesce(headword(:word, 'descriptor_scores'), '雪'))
              AND (descriptor = word OR NOT is_offensive(descriptor))
          ORDER BY score DESC
      words_with_a_descriptor:
        title: The words that a description describes
        description: Give one descriptor or several, or a text such as "a person who fixes teeth". Leave it empty for "white", or 白い.
        sql: |
          SELECT json_extract(value, '$.word') AS word, CAST(json_extract(value, '$.score') AS DOUBLE) AS score,
              json_extract(value, '$.descriptors') AS descriptors
          FROM json_each(examples(
              coalesce(nullif(trim(:descriptor), ''), (SELECT iif(value = 'ja', '白い', 'white') FROM settings WHERE name = 'language')), 100))
      collocates_of_a_word:
        title: A word's collocates
        description: The best ten in each relation, by logDice. Leave it empty for "snow", or 雪.
        sql: |
          SELECT pos, relation, collocate, frequency, score FROM (
              SELECT *, row_number() OVER (PARTITION BY word, pos, relation ORDER BY score DESC, collocate) AS rank
              FROM collocations
              WHERE word IN (coalesce(headword(:word, 'collocations'), 'snow'), coalesce(headword(:word, 'collocations'), '雪'))
          )
          WHERE rank <= 10 AND NOT is_offensive(collocate)
          ORDER BY word, pos, relation, rank
    tables:
      sources:
        description: What was loaded, with its licence and credit.
        columns:
          name: What to call it in --sources and unload
          kind: wordnet, thesaurus, terms, dictionary, distributional, corpus, concepts or web
          licence: Its terms
          credit: Who made it
          weight: How much its evidence counts in blend
          documents: Its documents
          tokens: Its words and punctuation marks
          sampling: Joint document counts cover one document in this many
          frozen: 1 if it came with the starter
          origin: A hash of where it was read from
          fingerprint: A hash of its bytes
          id: Its number
        facets:
        - kind
        - licence
        label_column: name
      synonyms:
        description: Every pair of synonyms that a source gives.
        columns:
          word: The word
          pos: n, v, a or r; empty if the source does not say
          synonym: What can stand for it
          source: The source that gives the pair
          weight: A count of shared senses, listings or round trips of translation, or a cosine, depending on the kind of source
        sortable_columns:
        - weight
      word_senses:
        description: Each word's senses, merged from all the sources.
        columns:
          word: The lemma, in lower case
          pos: n, v, a or r
          rank: From 1, with the wordnets' senses first
          key: What to call it in --sense; its WordNet sense key, if it has one
          label: Words that could stand for it, and after a colon, words that it goes with
          definition: Its definition; a starter has none
          tagged: How often sense-tagged text has it
          written: The lemma, with its capitals
          source: The first source that has it
        facets:
        - pos
        sortable_columns:
        - rank
        - tagged
      sense_clues:
        description: What each source says goes with each sense.
        columns:
          word: The lemma, in lower case
          pos: n, v, a or r
          key: The sense, as in word_senses
          clue: The kind of evidence, such as defining, substitute, near or arc:object
          other_word: The other word; empty if this kind of clue has none
          count: How often the source has the clue
          source: The dictionary or sense-tagged text
        sortable_columns:
        - count
      usage_labels:
        description: What a dictionary says of how each word is used.
        columns:
          word: The word
          pos: n, v, a or r; empty for all its parts of speech together
          label: countable, uncountable, transitive, intransitive, obsolete, derogatory or offensive
          share: The share of the word's senses that have the label
          source: The dictionary
        facets:
        - label
        sortable_columns:
        - share
      document_frequencies:
        description: How many documents hold any form of each lemma.
        columns:
          word: The lemma
          documents: The number of documents, over all corpora
        sortable_columns:
        - word
        - documents
      word_frequencies:
        description: How often each lemma was used in each part of speech.
        columns:
          word: The lemma, in its standard spelling
          pos: n, v, a or r
          occurrences: How often any of its forms was used so, over all corpora
        facets:
        - pos
        sortable_columns:
        - word
        - occurrences
      collocations:
        description: Each word's typical objects, subjects, modifiers and so on.
        columns:
          word: The lemma, in its standard spelling
          pos: n, v, a or r
          relation: What the collocate is to the word, such as object, object_of, modifier, and, or a preposition
          collocate: The other lemma
          frequency: How often the two were seen in this relation, over all corpora
          score: logDice, which is at most 14
          collocate_pos: n, v, a or r
        facets:
        - pos
        - relation
        sortable_columns:
        - frequency
        - score
      discoveries:
        description: The terms of your own corpora and their synonyms, less the pairs that you marked as wrong.
        columns:
          word: A term of the corpus
          synonym: What can stand for it there; empty for a term that has no synonym
          kind: term, abbreviation, clipping, variant, alias, sense or usage
          score: The chance that the row is right for this corpus
          evidence: What the row rests on
          snippet: A place in the corpus that shows it
          title: Of the document that the snippet is from
          source: The corpus
        facets:
        - kind
        - source
        sortable_columns:
        - word
        - score
      esa_vectors:
        description: Each word as a vector of concepts, which are article titles.
        columns:
          word: The lemma
          concept: The article's title
          weight: How much the word weighs in it
          concept_id: The article's id, as titles can repeat
        sortable_columns:
        - weight
      comparative_expressions:
        description: How often each descriptor filled each frame with each word.
        columns:
          word: X, the word described
          descriptor: Y
          frame: The expression
          frequency: How often it occurs, or how many pages a search service found
          source: Where it was counted
        facets:
        - frame
        - source
        sortable_columns:
        - frequency
      descriptor_scores:
        description: MURASAKI's score, computed in SQL.
        columns:
          word: The word described
          descriptor: Its descriptor
          frequency: 'F: how often the frames have the pair'
          iwf: Inverse word frequency of the descriptor
          score: frequency x iwf
          scale: corpus, or the search service that counted it
        sortable_columns:
        - frequency
        - score
      synonym_rankings:
        description: Each word's best synonyms by blend, with no sentence.
        columns:
          word: The word
          pos: n, v, a or r
          rank: From 1
          synonym: What can stand for it
          score: Its share of the word's candidates
        facets:
        - pos
        sortable_columns:
        - word
        - rank
        - score
      descriptor_rankings:
        description: The descriptors of each word's likeliest sense, by blend.
        columns:
          word: The word described
          rank: From 1
          descriptor: Its descriptor
          kind: &descriptor_kind broader, attribute, instance, metaphor, part, action or related; for a verb or an adjective also subject,
            object, manner or bearer
          score: Its share of the sense's descriptors
          harvested: 1 if a frame had the pair, 0 if it was inferred
        facets:
        - kind
        sortable_columns:
        - word
        - rank
        - score
      descriptors_by_sense:
        description: The descriptors of every sense of each word, by blend.
        columns:
          word: The word described
          sense: The sense's rank, from 1, with the likeliest first
          topic: The word itself, or the full name or title that it stands for in this sense
          key: The sense, as in word_senses; empty if it has no key
          probability: The share of the word's uses that have this sense
          rank: From 1, within the sense
          descriptor: Its descriptor
          kind: *descriptor_kind
          score: Its share of the sense's descriptors
          harvested: 1 if a frame had the pair, 0 if it was inferred
        facets:
        - kind
        sortable_columns:
        - word
        - sense
        - rank
        - score
      word_centrality:
        description: Centrality in the directed graph of synonym_rankings, without the rows that a variant spelling
          copies from its standard spelling.
        columns:
          word: The word
          degree: The sum of its incoming scores, minus its outgoing ones
          pagerank: Weighted PageRank; sums to 1
        sort_desc: pagerank
        sortable_columns:
        - degree
        - pagerank
      esa_similarity:
        description: The ESA cosine of a word and each of its ranked synonyms, computed in SQL.
        columns:
          word: The word
          pos: n, v, a or r
          synonym: Its synonym
          esa: The cosine
      synonym_edges:
        description: The directed DSim graph among a word's top eight synonyms, computed in SQL.
        columns:
          word: The word
          pos: n, v, a or r
          tail: Where the edge starts
          head: Where it ends
          weight: DSim(tail, head)
        size: 50
      synonym_degrees:
        description: Degree centrality in synonym_edges, computed in SQL.
        columns:
          word: The word
          pos: n, v, a or r
          synonym: The vertex
          degree: The sum of its incoming weights, minus its outgoing ones
        size: 24
      settings:
        description: The language, and the weights of blend.
        hidden: true
        columns:
          name: The setting
          value: Its value
      words:
        description: Every lemma, form, phrase and name.
        hidden: true
        columns:
          id: Its number
          word: Its text
        label_column: word
      synsets:
        description: The wordnets' senses.
        hidden: true
        columns:
          id: Its number
          source_id: The source
          pos: 0 to 3 for n, v, a and r
          register: 1 offensive, 2 archaic
          gloss: Its definition; a starter has none
      senses:
        description: The members of each synset.
        hidden: true
        columns:
          synset_id: The synset
          position: Among its members
          word_id: The word
          rank: Among the word's senses
          count: In the wordnet's tagged text
      sense_keys:
        description: What names each member of a synset in any wordnet.
        hidden: true
        columns:
          synset_id: The synset
          position: Among its members
          key: 'A WordNet sense key from its "%" on, or else "#" and the interlingual index or id of the synset'
      meanings:
        description: One sense of a word, as one dictionary or sense-tagged text has it.
        hidden: true
        columns:
          id: Its number
          source_id: The source
          word_id: The word
          pos: 0 to 3 for n, v, a and r
          key: As in sense_keys; a meaning with none is matched by its clues
          marks: As bits; 1 offensive, 2 archaic, 4 dated, rare or regional, 8 technical, 16 transitive, 32 intransitive,
            64 countable, 128 uncountable, 256 digital
          gloss: Its definition; a starter has none
      clues:
        description: The rows behind sense_clues.
        hidden: true
        columns:
          meaning_id: The meaning
          clue: The kind of evidence, coded
          word_id: The other word, or 0 if this kind has none
          count: How often the source has it
      synset_links:
        description: Relations between synsets.
        hidden: true
        columns:
          synset_id: The synset
          relation: The relation, coded
          target_id: The other synset
      definition_words:
        description: The content lemmas of each definition.
        hidden: true
        columns:
          synset_id: The synset
          word_id: The word
          prominence: 2 if the word is a whole clause, 1 if it opens a clause, and 0 otherwise
      sightings:
        description: What the text of each of your corpora shows of its own terms.
        hidden: true
        columns:
          source_id: The corpus
          kind: What was seen
          term: The term
          other: The term that it was seen with, if any
          occurrences: How often it was seen
          document_id: A document that shows it
          snippet: The place in that document
      discovered:
        description: The rows behind discoveries.
        hidden: true
        columns:
          source_id: The corpus
          word: The term
          synonym: Its synonym, if any
          kind: How it was found
          score: In thousandths
          evidence: What the row rests on
          document_id: A document that shows it
          snippet: The place in that document
      word_links:
        description: Antonyms, pertainyms, plurals, spellings, adjectives that cannot precede a noun, and
          pairs that you marked as wrong.
        hidden: true
        columns:
          source_id: The source
          relation: The relation, coded
          word_id: The word
          target_id: The other word
      synonym_links:
        description: The rows behind synonyms.
        hidden: true
        columns:
          source_id: The source
          word_id: The word
          pos: 0 to 3 for n, v, a and r; 4 for any
          synonym_id: The synonym
          weight: In thousandths
      word_labels:
        description: The rows behind usage_labels.
        hidden: true
        columns:
          source_id: The source
          word_id: The word
          pos: 0 to 3 for n, v, a and r; 4 for all together
          label: 0 countable, 1 uncountable, 2 transitive, 3 intransitive, 4 obsolete, 5 derogatory, 6 offensive
          share: Thousandths of the word's senses in this part of speech that have the label
      documents:
        description: Documents and concepts.
        hidden: true
        columns:
          id: Its number
          source_id: The source
          title: Its title
          url: Its link
        label_column: title
      word_counts:
        description: Each word's counts in each corpus.
        hidden: true
        columns:
          word_id: The word
          source_id: The source
          occurrences: How often this form occurs
          capitalised: How many of those have a capital letter inside a sentence
          documents: How many documents hold any form of this lemma
      pair_counts:
        description: The documents, words, frames and tags that each word was seen with. The views collocations
          and word_frequencies show its arcs and its counts by part of speech as text.
        hidden: true
        columns:
          source_id: The source
          relation: 0 documents, 1 to 15 words nearby or in a pattern, 16 frames, 17 tags; from 100, arcs, as 100 plus
            the link in link_names
          word_id: The word
          others: The ids of the documents or words, or the codes of the frames or tags, as int32
          amounts: Their counts, in one, two or four bytes each
      concept_weights:
        description: The rows behind esa_vectors.
        hidden: true
        columns:
          source_id: The source
          word_id: The word
          document_id: The concept
          weight: In thousandths
      expressions:
        description: The rows behind comparative_expressions.
        hidden: true
        columns:
          word_id: The word
          descriptor_id: The descriptor
          frame: The expression
          source_id: The source
          frequency: Its count
      snippets:
        description: Places where each expression was seen; a starter has only the document.
        hidden: true
        columns:
          word_id: The word
          descriptor_id: The descriptor
          frame: The expression
          source_id: The source
          document_id: The document
          before: The text before it
          expression: As it was written
          after: The text after it
      searches:
        description: The replies that an unfinished harvest has had.
        hidden: true
        columns:
          source_id: The source
          phrase: The page number and the phrase
          reply: The results, as JSON
      described_senses:
        description: The lists of descriptors that a word has, unless it has only its own list 0.
        hidden: true
        columns:
          word_id: The word
          rank: The sense, from 1, with the likeliest first
          synset_id: A wordnet sense that is part of it, or 0
          topic_id: The word that the list is stored under
          sense: The number of that list
          share: Of the word's uses, in thousandths
      ranked_descriptors:
        description: The rows behind descriptors_by_sense.
        hidden: true
        columns:
          word_id: The word
          sense: The number of the list; 0 is the word's main one
          rank: From 1
          descriptor_id: The descriptor
          kind: Its kind, coded
          basis: What it rests on, as bits
          score: In thousandths
      forms:
        description: The inflections of each lemma.
        hidden: true
        columns:
          word_id: The lemma
          tag: The inflection, coded
          choice: 0 is the form to write
          form_id: The form
          share: Thousandths of the form's occurrences that are this reading
      spellings:
        description: Other spellings of words.
        hidden: true
        columns:
          variant_id: The variant
          word_id: The standard spelling
      vectors:
        description: Vectors for each word, by LSA and by its syntax in each part of speech.
        hidden: true
        columns:
          space: 0 for LSA; 2 to 5 for its syntax as n, v, a and r
          word_id: The word
          amounts: Its coordinates, as int8
      candidates:
        description: The shortlist that blend ranks for each word.
        hidden: true
        columns:
          word_id: The word
          pos: 0 to 3 for n, v, a and r
          others: The candidates' ids, as int32
          amounts: Their evidence, as int8
      affinities:
        description: How well each of a word's candidates stands for each of its senses.
        hidden: true
        columns:
          word_id: The word
          pos: 0 to 3 for n, v, a and r
          amounts: A row for each sense and a column for each candidate, as int8
      known_senses:
        description: The rows behind word_senses.
        hidden: true
        columns:
          id: Its number
          lemma: The word, in lower case
          pos: 0 to 3 for n, v, a and r
          rank: From 1, with the wordnets' senses first
          key: What to call it in --sense
          word_id: The word, with its capitals
          synset_id: Its synset, or 0 if no wordnet has it
          source_id: The first source that has it
          marks: As bits; 1 offensive, 2 archaic, 4 dated, rare or regional, 8 technical, 16 transitive, 32 intransitive,
            64 countable, 128 uncountable, 256 digital
          count: How often sense-tagged text has it
          label: Words that could stand for it, and after a colon, words that it goes with
          listed: Its synonyms beyond those of its synset, one on each line
          definition: Its definition; a starter has none
        label_column: key
      meaning_senses:
        description: The sense that each meaning was matched with.
        hidden: true
        columns:
          meaning_id: The meaning
          sense_id: The sense
      sense_profiles:
        description: What tells the senses of each lemma apart, stored as arrays that the engine can read quickly.
        hidden: true
        columns:
          lemma: The word, in lower case
          pos: 0 to 3 for n, v, a and r
          senses: Each sense's counts and vectors
          seen: How often each sense had each clue
          ties: How strongly each sense is tied to other words, which gives the edges of the graph of senses
      descriptor_iwf:
        description: Inverse word frequencies.
        hidden: true
        columns:
          scale: 0 for corpora, -1 for the window baseline, else a search service's id
          descriptor_id: The descriptor
          iwf: ln(N / F) + 1
      ranked_synonyms:
        description: The rows behind synonym_rankings.
        hidden: true
        columns:
          word_id: The word
          pos: 0 to 3 for n, v, a and r
          rank: From 1
          synonym_id: The synonym
          score: In thousandths
      centralities:
        description: The rows behind word_centrality.
        hidden: true
        columns:
          word_id: The word
          degree: The sum of its incoming scores, minus its outgoing ones
          pagerank: Weighted PageRank
      word_norms:
        description: What the computed views divide by.
        hidden: true
        columns:
          word_id: The word
          esa_length: The length of its ESA vector, in thousandths
          documents: How many documents hold it, estimated from the same sample as joint_documents
      joint_documents:
        description: How many documents hold both of two of a word's top synonyms.
        hidden: true
        columns:
          first_id: The word with the lower id
          second_id: The other
          documents: How many documents hold both
      concept_products:
        description: The dot products of ESA vectors that the computed views need, unless they are 0.
        hidden: true
        columns:
          first_id: The word with the lower id
          second_id: The other
          product: In millionths
      lemma_counts:
        description: The rows behind word_frequencies.
        hidden: true
        columns:
          word_id: The lemma
          pos: 0 to 3 for n, v, a and r
          occurrences: How often it was used so
      link_names:
        description: The name of each link, which is a kind of arc as one of its ends sees it.
        hidden: true
        columns:
          link: Its number
          pos: That of the word; 0 to 3 for n, v, a and r
          relation: What the collocate is to the word
          collocate_pos: That of the collocate
        label_column: relation
      ranked_collocates:
        description: The rows behind collocations.
        hidden: true
        columns:
          word_id: The word
          link: The link
          collocate_id: The collocate
          frequency: How often the two were seen so
          score: logDice, in thousandths
      arrays:
        description: Figures for every word, with its frames, its labels and the vectors of its slots, stored
          as arrays that the engine can read quickly.
        hidden: true
        columns:
          name: The array
          data: In .npy format
        size: 3
  ja: *lexdb
