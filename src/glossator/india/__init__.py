"""All that is particular to Indian judgments."""
