"""The citations of a contract, a decision or a memo, in Vietnamese with or without accents, or in English."""
