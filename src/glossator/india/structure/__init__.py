"""The parts of a judgment: its opinions, paragraphs, quotations and sentences."""
