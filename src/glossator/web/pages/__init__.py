"""The pages of the reader, one kind a module."""
