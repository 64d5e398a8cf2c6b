"""Results in the forms that other tools take: pandas, spaCy and BIO tags."""
