"""What a text does to the law: its instructions, read into typed operations."""
