"""How the court treated each case that it cites."""
