import unicodedata

CJK = "Noto Sans CJK"
EMOJI = "Noto Color Emoji"
FIRST_EMOJI = 0x2600
# A character's Unicode name begins with its script, and Noto names its fonts in the same way.
FONT_BY_SCRIPT = {
    **dict.fromkeys(["CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "HALFWIDTH", "FULLWIDTH"], CJK),
    **dict.fromkeys(["LATIN", "GREEK", "CYRILLIC", "COMBINING"], "Noto Sans"),
    "MATHEMATICAL": "Noto Sans Math",
}


def fonts_for(characters: str) -> list[str]:
    """The free fonts to install so that these characters can be drawn."""
    return sorted({font for character in characters if (font := _font_for(character))})


def _font_for(character: str) -> str | None:
    name = unicodedata.name(character, "")
    if not name:
        return None
    script = name.split()[0].split("-")[0]
    if script in FONT_BY_SCRIPT:
        return FONT_BY_SCRIPT[script]
    if unicodedata.category(character)[0] in "LM":
        return f"Noto Sans {script.title()}"
    return EMOJI if ord(character) >= FIRST_EMOJI else "Noto Sans Symbols"
