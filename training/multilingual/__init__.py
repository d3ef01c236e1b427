"""Trains the model for other languages that ships in models/multilingual."""
