"""What a text cites: documents, their provisions, and itself."""
