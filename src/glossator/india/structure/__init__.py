"""The parts of a judgment: its opinions, paragraphs and sentences, and whose words each sentence is."""
