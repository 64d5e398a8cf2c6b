"""Tokens, and rules that match a lexicon's phrases among them. Nothing here knows a legal system."""
