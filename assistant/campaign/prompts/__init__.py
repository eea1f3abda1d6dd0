"""Builds each viewer's prompts: the parts that every game shares, around the parts that are the game's own."""
