"""Says how an export is turned into bytes."""

from pathlib import Path


def encoding_for(name: str | Path) -> str:
    """Returns the encoding for a file of this name. Excel reads CSV as UTF-8 only after a byte-order mark."""
    return "utf-8-sig" if Path(name).suffix.lower() == ".csv" else "utf-8"
