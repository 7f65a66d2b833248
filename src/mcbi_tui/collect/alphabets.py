"""The letters that are typed after the focus to draw suggestions."""

from string import ascii_lowercase

_PLAIN_KANA = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん"
)
_VOICED_KANA = "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ"
_CONTRACTED_KANA = [kana + glide for kana in "きしちにひみりぎじびぴ" for glide in "ゃゅょ"]
_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"

# Letters that begin words.
_OTHER_SCRIPTS = {
    "ja": [*_PLAIN_KANA, *_VOICED_KANA, *_CONTRACTED_KANA],
    "ar": "اأإبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "bg": "абвгдежзийклмнопрстуфхцчшщъюя",
    "el": _GREEK,
    "fa": "آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",
    "grc": _GREEK,
    "he": "אבגדהוזחטיכלמנסעפצקרשת",
    "hi": "अआइईउऊऋएऐओऔकखगघचछजझटठडढतथदधनपफबभमयरलवशषसह",
    "hy": "".join(map(chr, range(ord("ա"), ord("ֆ") + 1))),
    "ka": "".join(map(chr, range(ord("ა"), ord("ჰ") + 1))),
    "mk": "абвгдѓежзѕијклљмнњопрстќуфхцчџш",
    "ml": "അആഇഈഉഊഋഎഏഐഒഓഔകഖഗഘചഛജടഡതദധനപഫബഭമയരറലവശഷസഹ",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщэюя",
    "sr": "абвгдђежзијклљмнњопрстћуфхцчџш",
    "uk": "абвгґдеєжзіїйклмнопрстуфхцчшщюя",
}
_BEYOND_Z = {
    "bs": "čćđšž", "cs": "čřšúž", "da": "æøå", "de": "äöü", "eo": "ĉĝĥĵŝ", "es": "ñ",
    "et": "šžõäöü", "fi": "äö", "fr": "é", "hr": "čćđšž", "hu": "áéíóöőúü", "is": "áéíóúýþæö",
    "lt": "ąčėįšūž", "lv": "āčēģīķļņšūž", "nb": "æøå", "nn": "æøå", "no": "æøå", "pl": "ćłśźż",
    "ro": "îșț", "sk": "čďľšťúž", "sl": "čšž", "sq": "çë", "sv": "åäö", "tr": "çıöşü",
}  # fmt: skip


def alphabet(language: str) -> list[str]:
    return list(_OTHER_SCRIPTS.get(language) or ascii_lowercase + _BEYOND_Z.get(language, ""))
