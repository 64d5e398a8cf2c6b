"""How a court treated the cases that it cites, from reporters' headnotes and model-labelled passages."""
