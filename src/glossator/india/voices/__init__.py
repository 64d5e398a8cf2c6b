"""Whose words each sentence is: this court's, those of the court below, or those of counsel for a side."""
