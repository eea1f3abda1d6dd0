"""The GM's pages, which are the same for both games."""
