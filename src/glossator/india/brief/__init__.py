"""A judgment on one page."""
