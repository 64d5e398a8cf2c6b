"""The papers' tables, run again from declarative presets."""
