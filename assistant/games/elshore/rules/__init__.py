"""Elshore's sheets, prices and dice, and what each action does to them."""
