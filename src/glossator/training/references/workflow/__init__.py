"""How a corpus like VNLegalText is made (section 4): prepared, labelled by rules, corrected by people, and compared."""
