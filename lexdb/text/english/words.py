"""Closed lists of English words."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = listed("a an the")
POSSESSIVES = listed("my your his her its our their thy")
DETERMINERS = ARTICLES | POSSESSIVES | listed("this that these those some any no each every")
PRONOUNS = listed("""
    i me you he him she it we us they them mine yours hers ours theirs myself yourself himself
    herself itself ourselves yourselves themselves oneself who whom whose which what whoever
    whatever whichever someone somebody something anyone anybody anything everyone everybody
    everything nobody nothing none thou thee ye
""")
PREPOSITIONS = listed("""
    aboard about above across after against along amid among amongst around as at before behind
    below beneath beside besides between beyond by despite down during except for from in inside
    into like near of off on onto out outside over per since than through throughout till to toward
    towards under underneath unlike until unto up upon versus via with within without
""")
CONJUNCTIONS = listed("""
    and or but nor so yet if because although though unless whereas while whilst whether when where
    why how whenever wherever either neither both
""")
BE = listed("be am is are was were been being 's 're 'm isn't aren't wasn't weren't")
HAVE = listed("have has had having 've haven't hasn't hadn't")
MODALS = listed("do does did can could may might must shall should will would cannot ought")
AUXILIARIES = BE | HAVE | MODALS
NUMBERS = listed("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion trillion
""")
DEGREES = listed("more most less least")
MASS_AMOUNTS = listed("much less")
PLURAL_AMOUNTS = listed("many several few fewer various numerous multiple both other")
TITLES = listed("mr mrs ms dr prof st messrs mme")
NEGATIONS = listed("not never no nothing nor neither hardly scarcely")
ABBREVIATIONS = TITLES | listed("vs gen gov sen lt col capt sgt mt jr sr inc")  # with their dots
LINKING_VERBS = BE | listed("become becomes became becoming remain remains remained")
PARTICIPLE_PREPOSITIONS = listed("including following regarding concerning excluding")
# Words of focus, degree, quantity and modality. Each has a logic of its own, which no synonym has.
OPERATORS = (NEGATIONS | PARTICIPLE_PREPOSITIONS) | listed("""
    just only even also still already again else barely merely very quite rather really too
    enough pretty somewhat fairly much many few little several various some any single own same
    need want dare let
""")
AUXILIARY_LEMMAS = {
    "ca": "can",
    "wo": "will",
    "'ll": "will",
    "'d": "would",
    "does": "do",
    "did": "do",
}
AUXILIARY_LEMMAS |= dict.fromkeys(BE, "be") | dict.fromkeys(HAVE, "have")
PARTICLES = listed("up down off out away back apart aside together forward over around on in along")
OPPOSITE_PARTICLES = {"on": "off", "up": "down", "in": "out"}
OPPOSITE_PARTICLES |= {second: first for first, second in OPPOSITE_PARTICLES.items()}
# The prepositions that arcs and frames tell apart. Their order is part of the file format.
GOVERNED_PREPOSITIONS = (
    *("of", "in", "to", "for", "on", "with", "at", "by", "from", "as", "into", "about", "like"),
    *("over", "through", "after", "against", "between", "under", "toward", "around", "across"),
)
PREPOSITION_VARIANTS = {"upon": "on", "onto": "on", "towards": "toward"}
# After "this", "last" and their kin, these say when, and are no verb's object.
TIMES = listed("""
    time times day days week weeks weekend month months year years morning afternoon evening night
    hour hours minute minutes spring summer autumn fall winter season way
""")
ADVERBIAL_NOUNS = listed("""
    today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday
""")
FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | BE | HAVE | MODALS | NUMBERS | TITLES
) | listed("not there here then all such another other others more most less least etc ca wo")


def is_content(form: str) -> bool:
    return form[:1].isalpha() and form not in FUNCTION_WORDS and "'" not in form


SUBJECTS = listed("i you we they who") | MODALS | listed("to don't didn't doesn't i'd really")

_COMPASS = "north south east west northeast northwest southeast southwest"
# The members of a series are used alike, and dictionaries link them, but each rules the others out.
# A slash joins the words for one member.
_SERIES = (
    "second minute hour day week fortnight month year decade century millennium",
    "hourly daily weekly monthly quarterly yearly/annual",
    "spring/springtime summer/summertime autumn winter/wintertime",
    "morning noon/midday afternoon evening midnight",
    "yesterday today tomorrow",
    "breakfast lunch/luncheon dinner",
    "first/1st second/2nd third/3rd fourth/4th fifth/5th sixth/6th seventh eighth ninth tenth",
    "always/forever often sometimes seldom never ever",
    "everywhere anywhere somewhere nowhere",
    "last next previous",
    " ".join(f"{w}/{w}ern/{w}erly/{w}ward/{w}wards" for w in _COMPASS.split()),
    "red orange yellow green blue purple brown black white",
    "mother father sister brother daughter son aunt uncle niece nephew wife husband",
    "inch foot yard mile millimeter centimeter meter kilometer",
    "ounce pound ton gram kilogram",
    "cent dollar euro pound yen peso rupee franc",
)
SERIES = [[member.split("/") for member in series.split()] for series in _SERIES]

# A synset with one of these among its members is offensive as a whole, which catches the
# everyday words that have an obscene sense.
OBSCENE = listed("fuck cunt cocksucker motherfucker nigger faggot wank")
# Obscenities and slurs, beyond those that a wordnet marks.
OFFENSIVE = OBSCENE | listed("""
    arse arsehole ass asshole bastard bitch bitchy blowjob bollocks bugger bullshit chinaman chink
    cock coolie coon crap crappy dago darkie darky dick dickhead dipshit dyke fag fagot fucked
    fucker fucking goddam goddamn goddamned gook gyp half-assed half-breed homo honky horseshit jap
    jew kike mulatto negress negro nigga niggard niggardly paki pickaninny piss pissed pissing poof
    poofter pussy queer raghead redskin retard retarded shit shite shithead shitless shitty slut
    sluttish spastic spic squaw tit tits titty towelhead tranny turd twat wanker wetback whore wog
    wop yid abo fuckup injun kaffir quadroon shithole shitlist shitter
""")
# With its capital, each of these is an ordinary name or the proper word for a people.
NAMES_SPELLED_AS_SLURS = listed("Cock Coon Dick Dyke Homo Jew")

# Words that describe nothing.
EMPTY = listed("""
    thing example away way kind type sort lot number part case matter fact time item form factor
    aspect area issue term name use variety group set instance respect rest bit deal half place
    well much many few far soon early late little possible usual ever often just only very quite
    also even really exactly rather somewhat almost always never again now still too else same
    look seem feel act behave say get go come make take become know think want mean happen appear
    own various certain several different important common similar first last next whole likely
    today yesterday tomorrow tonight
""")
