"""The names of cases: "Kesavananda Bharati v. State of Kerala", and "Kesavananda's case" for short."""

import re
from collections.abc import Iterator

VERSUS = re.compile(
    r"(?<=[\s,.)])-?(?:[vV][sS]\.?|v\.?|V\.|[vV]/[sS]\.?|[vV]ersus|VERSUS|[vV]rs\.?)-?(?=\s|(?<=\.)[A-Z])"
)
_WORD = re.compile(r"\([^()\n]{1,45}\)|[^\s(]+|\(")
_JOINERS = frozenset(
    [
        "of",
        "and",
        "&",
        "the",
        "for",
        "de",
        "@",
        "alias",
        "through",
        "thr",
        "by",
        "rep",
        "others",
        "another",
        "ors",
        "anr",
        "etc",
        "in",
        "its",
        "s/o",
        "w/o",
        "d/o",
    ]
)
_ENDINGS = frozenset(["others", "another", "ors", "anr", "etc"])
# Capitalised words that start a sentence, and are no part of the name that follows.
_OPENERS = frozenset(
    """in see also the and but however further similarly thus again recently later thereafter moreover likewise refer
    vide cf reliance relying following while since as per if this that both therefore hence accordingly additionally
    subsequently until till unless whether court bench case judgment decision judge judges j jj cji
    then even although though after before from is was does did should when for through indeed upholding
    unlike notably lastly secondly firstly furthermore finally here now consequently whereas on with ref""".split()  # noqa: SIM905
)
_ABBREVIATED = frozenset(
    """ltd pvt co corpn corp inc ors anr govt dept deptt commr assn smt shri sri dr mr mrs ms m/s mohd md st sh km kum
    mst bros mfg asst asstt addl dy distt lrs thr rep retd prof col lt capt maj rev admn dev engg ins etc""".split()  # noqa: SIM905
)
_SAYS_LITTLE = _JOINERS | frozenset(
    """ltd limited pvt private p co company m s smt shri sri dr mr mrs ms dead d lrs lr th case retd inc corpn
    corporation v vs""".split()  # noqa: SIM905
)
_MOST_WORDS = 16


def find_names(text: str) -> Iterator[tuple[int, int, int]]:
    """The start of each "A v. B", where its "v." is, and its end."""
    at = 0
    for versus in VERSUS.finditer(text):
        start, end = party_before(text, versus.start(), at), _party_after(text, versus.end())
        # "V." is also an initial, as in "K. V. Rao" and "Justice V. Raman"; a party then ends the phrase or has "of".
        doubtful = versus[0] == "V." and not re.search(r" of |Ors|Anr|Ltd|State|Union|CIT", text[start:end])
        # At the start of a line it numbers an item, or belongs to a cause title.
        doubtful = doubtful or bool(
            re.search(r"(?:[a-z]{4}[.;:]|[:;]|\([sS]\)|[sS]\.)\n$", text[max(0, versus.start() - 8) : versus.start()])
        )
        if start < versus.start() and end > versus.end() and not doubtful:
            yield start, versus.start(), end
            at = versus.end()


def party_before(text: str, end: int, limit: int = 0) -> int:
    """Where the name starts that runs up to an offset."""
    window = max(limit, end - 250, text.rfind("\n", max(0, end - 250), max(0, end - 2)) + 1)
    start = end
    for count, word in enumerate(reversed(list(_WORD.finditer(text, window, end)))):
        token = word[0].lstrip("“‘\"'[")
        bare = token.strip(".,").lower()
        closes_clause = token.endswith((";", ":", "]", "”")) or (token.endswith(".") and not _is_abbreviation(token))
        if count >= _MOST_WORDS or (closes_clause and count) or bare == "in":
            break
        if token.endswith(",") and count and not re.match(r"[A-Z][\w.]+(?: [A-Z]\w+)?,? ?$", text[start:end]):
            break  # but "Commissioner of Income Tax, Madras" goes on
        if _is_name_word(token) and (bare not in _OPENERS or (len(bare) == 1 and token.endswith("."))):
            start = start if token[0] == "(" and count else word.end() - len(token)
        elif bare not in _JOINERS:
            break
        if token != word[0]:
            break
    return start


def _party_after(text: str, start: int) -> int:
    line_end = text.find("\n", start + 2, start + 250)
    words = list(_WORD.finditer(text, start, line_end if line_end >= 0 else start + 250))[:_MOST_WORDS]
    end = start
    for word, following in zip(words, [*words[1:], None], strict=False):
        token = re.split(r"[;:\[\]”\"]|(?<=[A-Za-z.)])(?=\d)|['’]s?$", word[0])[0]
        bare = token.strip(".,)").lower()
        if (
            not token
            or (VERSUS.fullmatch(text, word.start(), word.end()) and token != "V.")
            or bare in ("in", "air")
            or (token == "by" and not re.match(r"(?i)l\.?rs?\b|his|legal", following[0] if following else ""))
        ):
            break
        if _is_name_word(token) or bare in _ENDINGS:
            if end > start and text[end - 1] == "." and bare in _OPENERS and len(bare) > 1:
                break
            stripped = token.rstrip(",") if token[0] == "(" else token.rstrip(",)")
            end = word.start() + len(
                stripped if _is_abbreviation(stripped) else stripped.rstrip(".)") if token[0] != "(" else stripped
            )
            place_follows = (
                following
                and re.fullmatch(r"[A-Z][a-z]+[,.]?", following[0])
                and following[0].strip(",.").lower() not in _OPENERS
            )
            if (
                token != word[0]
                or (token.endswith(".") and not _is_abbreviation(token))
                or (token.endswith(",") and not place_follows)
            ):
                break
        elif bare not in _JOINERS or (bare == "the" and end > start and text[word.start() - 3 : word.start()] != "of "):
            break
    return end


def _is_name_word(token: str) -> bool:
    if token.startswith("("):
        return (
            bool(re.fullmatch(r"\((?:[A-Z][^\d]*|dead|deceased|\d)\)", token))
            and "supra" not in token.lower()
            and not token[1].isdigit()
        )
    return token[:1].isupper() or token.lower().startswith("m/s")


def _is_abbreviation(token: str) -> bool:
    return token.endswith(".") and (len(token) <= 2 or "." in token[:-1] or token[:-1].lower() in _ABBREVIATED)


def telling_words(name: str) -> tuple[str, ...]:
    """The words that tell one party from another. Initials count as one word, however they are spaced."""
    joined = re.sub(r"\b([A-Z])[. ]+(?=[A-Z]\b)", r"\1", re.sub(r"['’]s\b|\bM/[sS]\b", "", name))
    return tuple(word for word in re.findall(r"[a-z]+", joined.lower()) if word not in _SAYS_LITTLE)


def case_name_key(name: str | None) -> str | None:
    if not name:
        return None
    parties = ["-".join(telling_words(party)) for party in VERSUS.split(name, maxsplit=1)]
    return "-v-".join(parties) if all(parties) else None
