"""All that is particular to Vietnamese legislation."""
