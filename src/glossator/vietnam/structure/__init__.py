"""The provision tree, and the addresses of its nodes."""
