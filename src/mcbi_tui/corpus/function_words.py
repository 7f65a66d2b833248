"""Words that hold a sentence together and name nothing."""

# Published English stop lists also drop topic words such as "work", "home" and "fire".
_ENGLISH = """
a about above across after afterwards again against ago all almost along already also although
always am among amongst an and another any anybody anyone anything anyway anywhere are around as
at be became because become been before behind being below beside besides between beyond both but
by can cannot could despite did do does doing done down during each e.g. either else elsewhere
enough etc even ever every everybody everyone everything everywhere except few for from further
had has have having he hence her here hers herself him himself his how however i i.e. if in indeed
inside instead into is it its itself just least less many may me meanwhile might mine more
moreover most mostly much must my myself near neither never nevertheless no nobody none nor not
nothing now nowhere of off often on once one only onto or other others otherwise our ours
ourselves out outside over own per perhaps please quite rather same several shall she should since
so some somebody someone something sometimes somewhat somewhere soon still such than that the
their theirs them themselves then there thereby therefore these they this those though through
throughout thus till to together too toward towards under unless unlike until up upon us very via
was we were what whatever when whenever where whereas wherever whether which while whilst who
whoever whom whose why will with within without would yes yet you your yours yourself 's 'd 'll 'm
're 've aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't shouldn't wasn't
weren't won't wouldn't
"""
ENGLISH = frozenset(_ENGLISH.split())

# Signs that an English -ing form is a verb: "was sailing", "sailing the".
_BEFORE_VERBS = "am is are was were be been 'm 're not by while after"
_AFTER_VERBS = "the a an this that to up out it its him his her them their me my your"
BEFORE_VERBS, AFTER_VERBS = frozenset(_BEFORE_VERBS.split()), frozenset(_AFTER_VERBS.split())

# What joins the parts of a common noun: "bird of prey", "pomme de terre".
GENITIVES = frozenset({"of", "de", "d'", "del", "da", "do", "di", "du", "van"})

# What joins the items of a list: "and" and "or".
CONJUNCTIONS = {
    "ar": "و أو", "ast": "y o", "bg": "и или", "ca": "i o", "cs": "a nebo", "cy": "a ac neu",
    "da": "og eller", "de": "und oder sowie", "el": "και ή", "en": "and or nor", "enm": "and or",
    "eo": "kaj aŭ", "es": "y e o u", "et": "ja ning või", "fa": "و یا", "fi": "ja tai sekä",
    "fr": "et ou", "ga": "agus nó", "gd": "agus no", "gl": "e ou", "grc": "καί καὶ ἤ ἢ",
    "gv": "as ny", "hbs": "i ili и или", "he": "או", "hi": "और या तथा एवं", "hu": "és vagy",
    "hy": "և եւ ու կամ", "id": "dan atau", "is": "og eða", "it": "e ed o",
    "ja": "と や 及び および ・",
    "ka": "და ან", "la": "et aut vel atque", "lb": "an a oder", "lt": "ir ar arba", "lv": "un vai",
    "mk": "и или", "ml": "അല്ലെങ്കിൽ", "ms": "dan atau", "nb": "og eller", "nl": "en of",
    "nn": "og eller", "pl": "i oraz lub albo", "pt": "e ou", "ro": "și şi sau", "ru": "и или",
    "se": "ja dahje", "sk": "a alebo", "sl": "in ali", "sq": "dhe ose", "sv": "och eller",
    "sw": "na au", "tl": "at o", "tr": "ve veya", "uk": "і й та або",
}  # fmt: skip
