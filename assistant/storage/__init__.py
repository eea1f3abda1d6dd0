"""The campaign file: its records, its journal and its formats. All the SQL is here."""
