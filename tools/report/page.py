"""Puts the verdict and the sections into the template."""

import base64
import hashlib
from pathlib import Path

import jinja2

from report.sections import BUILDERS
from report.values import Data
from report.verdict import judge


def render(data: Data) -> str:
    sections = [build(data) for build in BUILDERS]
    sorts = any(table.sortable for section in sections for table in section.tables)
    script = Path(__file__).with_name("sort.js").read_text() if sorts else ""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html.j2").render(
        title=data.get("title", "Results"),
        script=script,
        # The page's security policy lets no other script run.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        verdict=judge(data),
        tiles=[tile for section in sections for tile in section.tiles],
        sections=[section for section in sections if section.has_body()],
    )
