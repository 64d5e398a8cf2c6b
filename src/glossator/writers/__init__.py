"""Results in each output format. Document text stays text in all of them."""
