"""Join `registers` to a library."""
