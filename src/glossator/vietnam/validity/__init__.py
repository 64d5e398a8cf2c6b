"""From operations to the status and the text on a date. The library supplies the facts; the doctrine is here."""
