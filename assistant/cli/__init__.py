"""The `adjudicate` command. Each module imports what it needs late, so that `--help` and small commands are quick."""
