"""Joint extraction of references and their relations (Nguyen et al., 2023)."""
