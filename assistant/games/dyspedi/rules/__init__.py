"""Dyspedi's sheets, totals and healing, and what each action does to them."""
