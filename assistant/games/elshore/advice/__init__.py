"""Turns the findings on an intent into an Elshore suggestion."""
