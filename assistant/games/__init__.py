"""Each game's sheets, rules, pricing and advice, as pure functions over frozen models."""
