"""Analyses an intent's words, with spaCy, the encoder and its heads. Nothing here knows a game."""
