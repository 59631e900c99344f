"""What a section can put on the page. All text is plain: the template escapes it."""

from dataclasses import dataclass, field


@dataclass
class Tile:
    """One headline figure."""

    label: str
    value: str
    unit: str
    detail: str = ""


@dataclass
class Chart:
    title: str
    caption: str
    image: str  # A data URI.


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    numeric: bool = False  # Aligns all but the first column to the right.
    failed_rows: list[int] = field(default_factory=list)
    wide: bool = False  # Takes the page's whole width. Its last column is text.
    sortable: bool = False  # Also takes the page's whole width, and scrolls.


@dataclass
class Section:
    title: str
    text: str = ""
    items: list[str] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)  # Shown at the top, below the verdict.

    def has_body(self) -> bool:
        return bool(self.items or self.charts or self.tables)
