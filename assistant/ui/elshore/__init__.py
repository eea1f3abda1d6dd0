"""Elshore's own parts of the pages."""
