"""Learn from headnotes which of a judgment's words a reporter uses."""
