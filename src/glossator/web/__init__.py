"""The reader in the browser, and the HTTP API. Needs the [web] extra."""
