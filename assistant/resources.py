"""Where the data that ships with the package lies: inside it in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

CATALOGUE = ROOT / "catalogue"
MODEL = ROOT / "models" / "served"
CORPUS = ROOT / "models" / "corpus"
EVALUATION = ROOT / "models" / "evaluation"
