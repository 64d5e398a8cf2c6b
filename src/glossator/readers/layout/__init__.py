"""From the lines that a format gives to clean text. Nothing here knows a format."""
