"""The SQLite store, resolution across documents, validity on a date, and search."""
