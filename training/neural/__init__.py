"""Trains the neural tagger that ships in models/neural."""
