"""For `check`: what a pleading, an opinion, a notice or a contract cites of Indian law, and the doctrine for it."""
