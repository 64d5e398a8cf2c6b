"""What a judgment says of itself, in its cause title and over its signatures."""
