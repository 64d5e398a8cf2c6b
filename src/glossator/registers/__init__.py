"""Read registers of legislation: the national one, and a user's own spreadsheet."""
