"""The concordance between the three replaced criminal codes and those of 2023."""

from glossator.india.concordance.table import Counterpart, counterpart

IPC, BNS = "Indian Penal Code, 1860", "Bharatiya Nyaya Sanhita, 2023"


def test_a_pair_is_found_in_both_directions() -> None:
    assert counterpart(IPC, "Section 420") == Counterpart(BNS, ("Section 318(4)",), "paired")
    assert counterpart(BNS, "Section 318(4)") == Counterpart(IPC, ("Section 420",), "paired")
    assert counterpart(BNS, "Section 318") == Counterpart(IPC, ("Section 415", "Section 420"), "paired")
