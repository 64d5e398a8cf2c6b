"""The cases and statutes that a judgment cites, and what it says of its own identity."""
