"""The systems of Table 4 that the paper compares itself with (section 5.2)."""
