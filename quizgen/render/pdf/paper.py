"""What a PDF is printed on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paper:
    size: str = "a4"  # or "letter"
    large: bool = False  # 18-point type
