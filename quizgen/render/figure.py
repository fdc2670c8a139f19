"""A chart as an image, for the formats that can't hold SVG inline."""

from dataclasses import dataclass
from xml.etree.ElementTree import fromstring

from quizgen.render.prose import Image, Target


@dataclass(frozen=True)
class Figure:
    svg: str

    def write(self, target: Target, inline: bool = False) -> str:
        description = fromstring(self.svg).attrib["aria-label"]
        image = target.image(Image("chart.svg", description, "image/svg+xml", self.svg.encode()))
        return image if inline else target.element("p", {}, image)
