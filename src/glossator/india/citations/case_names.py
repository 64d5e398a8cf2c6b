"""The key of a case's name, which is the same however the name is punctuated. Libraries store it."""

import re

VERSUS = re.compile(
    r"(?<=[\s,.)])-?(?:[vV][sS]\.?|v\.?|V\.|[vV]/[sS]\.?|[vV]ersus|VERSUS|[vV]rs\.?)-?(?=\s|(?<=\.)[A-Z])"
)
_SAYS_LITTLE = frozenset(
    """of and the for de alias through thr by rep others another ors anr etc in its ltd limited pvt private p co company
    m s smt shri sri dr mr mrs ms dead d lrs lr th case retd inc corpn corporation v vs""".split()  # noqa: SIM905
)


def telling_words(name: str) -> tuple[str, ...]:
    """The words that tell one party from another. Initials count as one word, however they are spaced."""
    joined = re.sub(r"\b([A-Z])[. ]+(?=[A-Z]\b)", r"\1", re.sub(r"['’]s\b|\bM/[sS]\b", "", name))
    return tuple(word for word in re.findall(r"[a-z]+", joined.lower()) if word not in _SAYS_LITTLE)


def case_name_key(name: str | None) -> str | None:
    if not name:
        return None
    parties = ["-".join(telling_words(party)) for party in VERSUS.split(name, maxsplit=1)]
    return "-v-".join(parties) if all(parties) else None
