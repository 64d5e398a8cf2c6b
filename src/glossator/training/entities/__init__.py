"""Named entities in Indian judgments, with the 14 labels of InLegalNER."""
