from collections.abc import Mapping

Text = dict[str, str]
"""One piece of card or product text, by language code."""


def in_language(text: Mapping[str, str], language: str) -> str:
    """Falls back to the language that the text was first written in."""
    return text.get(language) or next(iter(text.values()), "")
