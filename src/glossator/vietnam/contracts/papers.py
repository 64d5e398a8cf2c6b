"""Companies number their decisions and resolutions as the state does. Those are not legislation."""

from glossator.document import Identity
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.keys import Rank
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.numbers import parse_number
from glossator.vietnam.grammar import loose_rule, rule

OF_ANY_BODY = ("decision", "resolution", "directive", "official_letter", "order")
"""The types that are not the state's alone."""
_BY_A_COMPANY = loose_rule("(<of> | <english.of> <english.the>?) WORD{0,3}? <contracts.own_papers>")
_A_COMPANYS = rule("<contracts.own_papers> (''' WORD?)?")
_BY_THE_STATE = loose_rule("<of> (<bodies.assembly> | <bodies.government>)")
_COMPANY_CODES = {"HDQT", "DHDCD", "DHCD", "HDTV", "TGD", "GD", "BGD", "BKS", "CTY", "CSH", "BOD", "GMS", "AGM"}


def is_private(tokens: Tokens, mention: Mention, own: Identity) -> bool:
    """Its codes say so; or they are no state body's, and the text names a company's organ or has them itself."""
    if mention.type not in OF_ANY_BODY or not mention.number:
        return False
    codes, issuer = mention.number.codes, parse_number(own.number or "")
    if _COMPANY_CODES.intersection(codes[1:]) and not mention.number.is_local:
        return True
    is_same_body = bool(codes and issuer and not own.enacted and issuer.codes[-1:] == codes[-1:])
    is_said = _BY_A_COMPANY.at(tokens, mention.stop) or _A_COMPANYS.before(tokens, mention.start)
    return mention.rank == Rank.OTHER and bool(is_said or is_same_body)


def names_nothing(tokens: Tokens, mention: Mention) -> bool:
    """As "quyết định của Tòa án"."""
    is_loose = mention.type in OF_ANY_BODY and not mention.number
    return is_loose and not _BY_THE_STATE.search(tokens, mention.start, mention.stop + 4)
