"""Corpora, networks, losses, metrics and export. The only package that imports torch."""
