"""Dyspedi's own parts of the pages."""
