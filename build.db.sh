#!/usr/bin/env bash
# Build the full databases in build/, and pack them as the starters.
#
#   ./build.db.sh DATA_DIR
#
# docs/building.md lists what DATA_DIR holds, and the Debian packages with the dictionaries.
set -euo pipefail
data=${1:?Give the data folder: ./build.db.sh DATA_DIR}
here=$(dirname "$0")
out=${OUT:-$here/build}
starters=${STARTERS:-$here/lexdb/starters}
dictd=/usr/share/dictd/freedict
mkdir -p "$out"
load() { lexdb load "$@" --defer; }

export LEXDB_DB=$out/en.db
rm -f "$LEXDB_DB"
lexdb init "$LEXDB_DB" --empty
en=$data/corpus-en
load wordnet "$data/thesauri/wordnet-en.xml.xz" --licence "WordNet 3.0 licence" \
    --credit "Princeton WordNet 3.0, copyright 2006 Princeton University"
load thesaurus "$data/thesauri/mthesaur.txt.xz" "$data/thesauri/roget-1911.txt.xz"
load dictionary "$data/thesauri/cedict.txt.gz" /usr/share/edict/edict
load dictionary "$dictd"-{fin-eng,eng-fin,pol-eng,eng-bul,ell-eng,eng-jpn}.dict.dz \
    --licence "CC BY-SA 3.0" --credit "FreeDict and WikDict, from Wiktionary by way of DBnary"
load dictionary "$dictd-epo-eng.dict.dz" --licence "CC BY 3.0" --credit "FreeDict, by Paul Denisowski"
load corpus "$en"/{wikipedia,simple-wikipedia}.jsonl.xz --licence "CC BY-SA 3.0" --credit "Wikipedia contributors"
load corpus "$en/fiction.jsonl.xz" --licence "Public domain" --credit "Project Gutenberg and ELTeC"
load corpus "$en/wikinews.jsonl.xz" --licence "CC BY 2.5" --credit "Wikinews contributors"
load corpus "$en/textbooks.jsonl.xz" --licence "CC BY" --credit "OpenStax"
load corpus "$en/reports.jsonl.xz" --licence "Public domain and CC BY" --credit "The US government and PLOS authors"
load corpus "$en/stories.jsonl.xz" --licence "CC BY and CC BY-SA 3.0" \
    --credit "StoryWeaver, African Storybook and SCP Foundation authors"
load concepts "$en"/{wikipedia,simple-wikipedia}.jsonl.xz --licence "CC BY-SA 3.0" --credit "Wikipedia contributors"
lexdb refresh
lexdb pack "$starters/en"

export LEXDB_DB=$out/ja.db
rm -f "$LEXDB_DB"
lexdb init "$LEXDB_DB" --empty --lang ja
load wordnet "$data/thesauri/wordnet-ja.xml.xz" --licence "Japanese WordNet licence" \
    --credit "Japanese WordNet, copyright 2009, 2010 NICT"
load corpus "$data/corpus-ja/aozora-comparisons.jsonl.xz" --name aozora --licence "Public domain" \
    --credit "Aozora Bunko and its volunteers"
load corpus "$data/corpus-ja/wikipedia.jsonl.xz" --licence "CC BY-SA" \
    --credit "Japanese Wikipedia contributors, by way of NICT, JaQuAD and JSQuAD"
lexdb refresh
lexdb pack "$starters/ja"
