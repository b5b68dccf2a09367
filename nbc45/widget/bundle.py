"""The front end, as `npm run build` leaves it."""

from pathlib import Path

_STATIC = Path(__file__).parent / "static"

SCRIPT = (_STATIC / "explorer.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "explorer.css").read_text(encoding="utf-8")
