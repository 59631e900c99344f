"""Puts the verdict and the sections into the template."""

from pathlib import Path

import jinja2

from report.sections import BUILDERS
from report.values import Data
from report.verdict import judge


def render(data: Data) -> str:
    sections = [build(data) for build in BUILDERS]
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html.j2").render(
        title=data.get("title", "Results"),
        verdict=judge(data),
        tiles=[tile for section in sections for tile in section.tiles],
        sections=[section for section in sections if section.has_body()],
    )
