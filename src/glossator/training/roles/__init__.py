"""Rhetorical roles for the sentences of a judgment (Baswani et al., 2023)."""
