"""Which sections of the criminal codes of 2023 answer to which of the codes that they replaced."""
