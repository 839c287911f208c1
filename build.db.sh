#!/usr/bin/env bash
# ./build.db.sh            downloads public sources, and builds build/en.db with glosses and snippets
# ./build.db.sh DATA_DIR   builds build/en.db and build/ja.db, and packs them as the starters
# ./build.db.sh DATA_DIR ja   does that for one language, en or ja
#
# docs/building.md has the details. OUT, DOWNLOADS and STARTERS move the three folders.
set -euo pipefail

WORDNET_URL=${WORDNET_URL:-https://github.com/omwn/omw-data/releases/download/v2.0/omw-en-2.0.tar.xz}
MOBY_URL=${MOBY_URL:-https://www.gutenberg.org/files/3202/files/mthesaur.txt}
ROGET_URL=${ROGET_URL:-https://www.gutenberg.org/cache/epub/22/pg22.txt}
WIKIPEDIA_URL=${WIKIPEDIA_URL:-https://dumps.wikimedia.org/simplewiki/latest/simplewiki-latest-pages-articles.xml.bz2}

here=$(dirname "$0")
out=${OUT:-$here/build}
downloads=${DOWNLOADS:-$here/downloads}
starters=${STARTERS:-$here/lexdb/starters}
dictd=/usr/share/dictd/freedict
mkdir -p "$out"

# A database is built under another name, so a failed build leaves the last one as it was.
begin() { export LEXDB_DB=$out/$1.building.db && rm -f "$LEXDB_DB"{,-wal,-shm} && lexdb init "$LEXDB_DB" --empty --lang "$1"; }
load() { lexdb load "$@" --defer --no-discover; }
finish() { lexdb refresh && mv "$LEXDB_DB" "$out/$1.db" && export LEXDB_DB=$out/$1.db; }
# Print where a URL's file is. A whole one is kept, and a part of one is carried on.
fetch() {
    local file=$downloads/${1##*/}
    mkdir -p "$downloads"
    [[ -f $file ]] || { curl --fail --location --retry 3 --progress-bar --continue-at - --output "$file.part" "$1" && mv "$file.part" "$file"; } || return
    echo "$file"
}

if [[ $# -eq 0 ]]; then
    wordnet=$(fetch "$WORDNET_URL")
    moby=$(fetch "$MOBY_URL")
    roget=$(fetch "$ROGET_URL")
    wikipedia=$(fetch "$WIKIPEDIA_URL")
    begin en
    load wordnet "$wordnet"
    load thesaurus "$moby" --format moby
    load thesaurus "$roget" --format roget
    load corpus "$wikipedia" --name wikipedia --licence "CC BY-SA 4.0" --credit "Wikipedia contributors"
    load concepts "$wikipedia" --name wikipedia --licence "CC BY-SA 4.0" --credit "Wikipedia contributors"
    finish en
    exit
fi

data=$1
languages=${2:-en ja}

english() {
    begin en
    en=$data/corpus-en
    load wordnet "$data/thesauri/wordnet-en.xml.xz" --licence "WordNet 3.0 licence" \
        --credit "Princeton WordNet 3.0, copyright 2006 Princeton University"
    load thesaurus "$data/thesauri/mthesaur.txt.xz" "$data/thesauri/roget-1911.txt.xz"
    load dictionary "$data/thesauri/cedict.txt.gz" /usr/share/edict/edict
    load dictionary "$dictd"-{fin-eng,eng-fin,pol-eng,eng-bul,ell-eng,eng-jpn}.dict.dz \
        --licence "CC BY-SA 3.0" --credit "FreeDict and WikDict, from Wiktionary by way of DBnary"
    load dictionary "$dictd-epo-eng.dict.dz" --licence "CC BY 3.0" --credit "FreeDict, by Paul Denisowski"
    load corpus "$en"/{wikipedia,simple-wikipedia,fiction,wikinews,textbooks,reports,stories,oanc,everyday,workplace,mdn}.jsonl.xz
    # One load of them all keeps every core busy. These find them unchanged, and add their terms.
    load corpus "$en"/{wikipedia,simple-wikipedia}.jsonl.xz --licence "CC BY-SA 3.0" --credit "Wikipedia contributors"
    load corpus "$en/fiction.jsonl.xz" --licence "Public domain" --credit "Project Gutenberg and ELTeC"
    load corpus "$en/wikinews.jsonl.xz" --licence "CC BY 2.5" --credit "Wikinews contributors"
    load corpus "$en/textbooks.jsonl.xz" --licence "CC BY" --credit "OpenStax"
    load corpus "$en/reports.jsonl.xz" --licence "Public domain and CC BY" --credit "The US government and PLOS authors"
    load corpus "$en/stories.jsonl.xz" --licence "CC BY and CC BY-SA 3.0" \
        --credit "StoryWeaver, African Storybook and SCP Foundation authors"
    load corpus "$en/oanc.jsonl.xz" --licence "Free for any use" --credit "Open American National Corpus"
    load corpus "$en/everyday.jsonl.xz" --licence "CC BY 2.0 FR and CC0" --credit "Tatoeba and Common Voice contributors"
    load corpus "$en/workplace.jsonl.xz" --licence "CC0" --credit "18F and Digital.gov"
    load corpus "$en/mdn.jsonl.xz" --licence "CC BY-SA 2.5" --credit "MDN Web Docs, by Mozilla's contributors"
    load concepts "$en"/{wikipedia,simple-wikipedia}.jsonl.xz --licence "CC BY-SA 3.0" --credit "Wikipedia contributors"
    # These come last, because only the words that the database has by then get labels and senses.
    load thesaurus "$data/thesauri/wiktionary-en.jsonl.xz" --name wiktionary --licence "CC BY-SA 3.0" \
        --credit "Wiktionary contributors"
    load thesaurus "$data/thesauri/twsi2-inventory.csv.xz"
    load wordnet "$data/thesauri/oewn.xml.xz" --format additions --name oewn --licence "CC BY 4.0" \
        --credit "Open English WordNet, by its contributors, derived from Princeton WordNet"
    load senses "$data/senses/semcor3.0.tar.xz" --name semcor --licence "SemCor licence" \
        --credit "SemCor, copyright 1997 Princeton University, mapped to WordNet 3.0 by Rada Mihalcea"
    load senses "$data"/senses/glosstag-{verb,adv}.xml.xz --licence "WordNet 3.0 licence" \
        --credit "Princeton WordNet Gloss Corpus, copyright 2006 Princeton University"
    finish en
    lexdb pack "$starters/en"
}

japanese() {
    begin ja
    ja=$data/corpus-ja
    wikipedians="Japanese Wikipedia contributors, by way of NICT, JaQuAD and JSQuAD"
    load corpus "$ja/aozora-comparisons.jsonl.xz" --name aozora --licence "Public domain" \
        --credit "Aozora Bunko and its volunteers"
    load corpus "$ja/wikipedia.jsonl.xz" --licence "CC BY-SA" --credit "$wikipedians"
    load corpus "$ja/chat.jsonl.xz" --licence "CC BY-SA 4.0" --credit "RealPersonaChat, by Nagoya University"
    load corpus "$ja/tatoeba.jsonl.xz" --licence "CC BY 2.0 FR" --credit "Tatoeba contributors"
    load concepts "$ja/wikipedia.jsonl.xz" --licence "CC BY-SA" --credit "$wikipedians"
    load wordnet "$data/thesauri/wordnet-ja.xml.xz" --relations "$data/thesauri/wordnet-en.xml.xz" \
        --licence "Japanese WordNet licence and WordNet 3.0 licence" \
        --credit "Japanese WordNet, copyright 2009, 2010 NICT, with the relations of WordNet 3.0, copyright 2006 Princeton University"
    load thesaurus "$data/thesauri/sudachi-synonyms.txt.xz" --name sudachi --licence "Apache 2.0" \
        --credit "Sudachi synonym dictionary, by Works Applications"
    # This comes last, because only the words that the database has by then get its synonyms.
    load dictionary /usr/share/edict/edict
    finish ja
    lexdb pack "$starters/ja"
}

for language in $languages; do
    case $language in
        en) english ;;
        ja) japanese ;;
        *) echo "There is no starter for '$language'. Give en or ja." >&2 && exit 2 ;;
    esac
done
