"""Some signs of layout hold only in English."""

_LETTERS_FOR_EACH_THE = 500  # English prose has one in about 80


def is_english(text: str) -> bool:
    return (text.count("the ") + text.count("the\xa0")) * _LETTERS_FOR_EACH_THE > len(text)
