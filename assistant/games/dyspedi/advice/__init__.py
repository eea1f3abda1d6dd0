"""Turns the findings on an intent into a Dyspedi suggestion."""
