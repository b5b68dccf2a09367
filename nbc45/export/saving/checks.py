"""The one way in which a part of a saved model is refused."""

from typing import Any

from nbc45.data.messages import listing


def invalid(part: str, value: Any) -> ValueError:
    return ValueError(f"invalid {part}: {listing([value])}")


def require(holds: object, part: str, value: Any) -> None:
    """Refuse a `part` of a saved model unless a condition `holds`."""
    if not holds:
        raise invalid(part, value)
