"""The reader in the browser, and the HTTP API. Needs the [web] extra."""

TIME_LIMIT = 300
"""The seconds that a request may take by default. It is here so that `--help` can show it without the extra."""
