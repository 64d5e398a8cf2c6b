"""Fonts that draw a sign at a letter's code: what is saved as "m" in Symbol is the μ of "5 μg"."""

from functools import cache

_PRIVATE = 0xF000  # Windows also gives these fonts their codes from here
_UNKNOWN = "\ufffd"


def _signs(rows: dict[int, str]) -> dict[int, str]:
    return {start + i: sign for start, row in rows.items() for i, sign in enumerate(row)}


# Of the dingbats, those that mean something in a form or a list: boxes, ticks, bullets, arrows and circled numbers.
_FONTS = {
    "symbol": _signs(
        {
            0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
            0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
            0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
            0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
            0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
            0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        }
    ),
    "wingdings": _signs(
        {
            0x21: "✏✂",
            0x28: "☎✆✉",
            0x46: "☞",
            0x6C: "●❍■☐☐☐☐⬧⧫◆❖⬥☒",
            0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
            0x9E: "·•▪○",
            0xA7: "▪☐",
            0xAB: "★",
            0xD8: "➢",
            0xDF: "←→↑↓",
            0xE7: "←→↑↓",
            0xEF: "⇦⇨⇧⇩",
            0xFB: "✗✓☒☑",
        }
    ),
    "wingdings 2": _signs({0x4F: "✗✓☒☑☒☒", 0x97: "•●○", 0xA3: "☐"}),
    "wingdings 3": {},
    "webdings": _signs({0x61: "✓", 0x63: "☐"}),
}


def is_symbolic(font: str) -> bool:
    return font.lower() in _FONTS


def shown(text: str, font: str) -> str:
    """The text as `font` draws it. A sign that is not known stays visible, and never reads as a letter."""
    return text.translate(_table(font.lower())) if is_symbolic(font) else text


def sign(code: int, font: str) -> str:
    """A character that was inserted by its code."""
    return shown(chr(code), font) if 0x20 <= code <= 0xFFFF else _UNKNOWN


@cache
def _table(font: str) -> dict[int, str]:
    signs = {code: _FONTS[font].get(code, _UNKNOWN) for code in range(0x21, 0x100)} | {0x20: " "}
    # A no-break space that is typed as text is still a space.
    return signs | {_PRIVATE + code: drawn for code, drawn in signs.items()} | {0xA0: " "}
