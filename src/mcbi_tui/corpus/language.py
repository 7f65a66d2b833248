"""What differs between languages: where words end, their lemmas and their stop words."""

import re
from collections.abc import Callable
from functools import cache, cached_property

from mcbi_tui.corpus import function_words
from mcbi_tui.errors import McbiError

_ELIDING = {"ca", "fr", "it"}
_ADDING_S = {"ca", "da", "de", "en", "es", "fr", "gl", "nb", "nl", "pt", "sv"}
_ELISION = r"(?i:[cdjlmnst]|\p{L}*qu|(?:a|da|de|ne|su|que)ll|un|quest)'(?=\p{L})|"
# Endings that hang on a word by a mark. They are split off, as stop words.
_ENGLISH_CLITIC = r"'(?:s|S|d|ll|m|re|ve)\b"
_CLITICS = {
    "fi": r":\p{Ll}+",
    "fr": r"-(?:t-)?(?:ce|je|tu|ils?|elles?|on)\b",
    "sv": r":\p{Ll}+",
    "tr": r"'\p{Ll}+",
}
_PIECE = r"""
    (?:https?://|www\.)\S*[\w/]
  | (?:\p{L}\.){2,}+                              # U.S.
  | (?:\d{4}-\d\d-\d\dT)?\d++(?:[.,:]\d++)++Z?    # 3.14, and a log's times
  | (?:\#(?=\p{L})|(?<!\S)\.(?=[A-Z]{3}))?        # #metoo, .NET
    LETTERS
    (?: (?!CLITIC)                                # COVID-19, O'Brien, Node.js, Hebrew acronyms
        (?:[-_&@']|\.(?=[a-z]{2,3}\b)|(?<=\p{Hebrew})["״]) LETTERS
    )*+
    (?:\+\+|(?<=\b\p{L})\#)?                      # C++, C#
  | (?<=\w)CLITIC
  | \n\n?
  | .
""".replace("LETTERS", r"[\p{L}\p{M}\p{N}\u200c]++")
_ASCII_RUN = re.compile(r"([ -~\n]+)")
# The lemmatiser, the detector and the stop lists name a few languages differently.
_LEMMATISER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
_STOP_LIST_CODES = {"nb": "no", "nn": "no", "hbs": "hr", "enm": "en"}
_NAMES = {
    "zh": "Chinese", "yue": "Cantonese", "wuu": "Wu Chinese", "ko": "Korean", "th": "Thai",
    "vi": "Vietnamese", "km": "Khmer", "lo": "Lao", "my": "Burmese", "bo": "Tibetan",
    "dz": "Dzongkha",
}  # fmt: skip
_SURE = 0.9


class Language:
    """A language that puts spaces between words."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.conjunctions = frozenset(function_words.CONJUNCTIONS.get(code, "").split())

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        # Worker processes keep one segmenter each.
        return get_language, (self.code,)

    def pieces(self, text: str) -> list[str]:
        """Words and marks, each with the space before it, so that they join to `text` again."""
        return self._segment(text)

    @cached_property
    def _segment(self) -> Callable[[str], list[str]]:
        import regex

        elision = _ELISION if self.code in _ELIDING else ""
        piece = _PIECE.replace("CLITIC", _CLITICS.get(self.code, _ENGLISH_CLITIC))
        # Plain words are most of any text, and quickest to match on their own.
        pattern = rf"\ ?(?:[a-zA-Z]++(?=[\ ,])|{elision}{piece})"
        return regex.compile(pattern, regex.VERBOSE).findall

    def lemma(self, word: str) -> str:
        import simplemma

        return simplemma.lemmatize(word, lang=self.code)

    def may_add_s(self, word: str) -> bool:
        """Whether a word that the dictionary lacks can be a shorter one with an ending -s."""
        import simplemma

        can_inflect = self.code in _ADDING_S and len(word) > 4 and word[-2] != "s"
        return can_inflect and not simplemma.is_known(word, lang=self.code)

    def may_be_article(self, word: str) -> bool:
        if self.code == "en":
            return word in ("the", "a", "an")
        return self.is_stop_word(word, 0)

    def is_stop_word(self, word: str, share: float) -> bool:
        """Whether a lower-case word, which is `share` of the corpus, names nothing."""
        if self.code == "en":
            return word in function_words.ENGLISH
        if word in self.conjunctions or word.endswith("'") or word.startswith(("'", ":", "-")):
            return True
        if not self._stop_list:
            return len(word) <= 3 and share > 1 / 500
        # The published lists hold ordinary nouns too; function words are short or everywhere.
        return word in self._stop_list and (len(word) <= 3 or share > 1 / 2000)

    @cached_property
    def _stop_list(self) -> set[str]:
        import stopwordsiso

        return stopwordsiso.stopwords(_STOP_LIST_CODES.get(self.code, self.code))


class Japanese(Language):
    """Segmented by MeCab with UniDic, which the `ja` extra installs."""

    def pieces(self, text: str) -> list[str]:
        pieces: list[str] = []
        # MeCab would take "COVID-19" apart, so every other run goes to the general rules.
        for number, run in enumerate(_ASCII_RUN.split(text)):
            words = (
                self._segment(run)
                if number % 2
                else [w.white_space + w.surface for w in self._tagger(run)]
            )
            pieces += words
            pieces += run[sum(map(len, words)) :]
        return pieces

    @cached_property
    def _tagger(self) -> Callable:
        try:
            import fugashi
            import unidic_lite  # noqa: F401
        except ImportError:
            raise McbiError(
                'Japanese needs the ja extra. In the mcbi folder, run: pip install ".[ja]"'
            ) from None
        return fugashi.Tagger()

    def lemma(self, word: str) -> str:
        # Only words that end in hiragana inflect; a noun's lemma may be another spelling.
        if _is_hiragana(word[-1]):
            first, *rest = self._tagger(word)
            if not rest and first.feature.pos1 in ("動詞", "形容詞"):
                return first.feature.orthBase or word
        return word

    def is_stop_word(self, word: str, share: float) -> bool:
        if len(word) <= 2 and all(map(_is_hiragana, word)):
            return self._tagger(word)[0].feature.pos1 != "名詞" or word in self._stop_list
        return word in self._stop_list or word in self.conjunctions


def _is_hiragana(character: str) -> bool:
    return "ぁ" <= character <= "ゟ"


def _lemmatiser_code(code: str) -> str:
    code = code.lower().replace("_", "-").partition("-")[0]
    return _LEMMATISER_CODES.get(code, code)


@cache
def get_language(code: str) -> Language:
    """The language of a project that is already built."""
    return Japanese(code) if code == "ja" else Language(code)


def choose_language(code: str) -> Language:
    """The language that a person names, such as `de` or `pt-BR`, if it can be segmented."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    known = sorted([*SUPPORTED_LANGUAGES, "ja"])
    short = _lemmatiser_code(code)
    if short not in known:
        name = f"{_NAMES[short]} ({short})" if short in _NAMES else f"the language '{code}'"
        raise McbiError(f"mcbi cannot segment {name}. --language takes: {' '.join(known)}.")
    language = get_language(short)
    language.pieces(".")  # A missing extra should show now, not in a worker.
    return language


def detect_language(sample: str) -> Language:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    code, confidence = identifier.classify(sample)
    # The detector guesses wildly on a few keywords.
    return choose_language("en" if sample.isascii() and confidence < _SURE else code)
