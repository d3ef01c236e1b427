"""Trains the theme encoder in models/themes."""
