"""The use cases, over one SQLite file: suggest, confirm, act, undo, import, export and audit."""
