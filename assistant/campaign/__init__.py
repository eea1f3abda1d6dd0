"""The use cases: everything that a GM or a player can ask for or do."""
