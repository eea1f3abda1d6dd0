"""Turns an intent, the catalogue and the precedents into a suggestion."""
