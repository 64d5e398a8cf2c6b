"""The shipped weights, and the code that loads, batches and runs a model."""
