"""Words to evidence: the encoder, the spaCy reading and the matching. Nothing here knows a game."""
