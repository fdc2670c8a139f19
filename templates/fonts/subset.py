"""Cut maths.woff2 from STIX Two Math, keeping its MATH table.

    pip install fonttools brotli
    npm pack @fontsource/stix-two-math@5.3.0    # and unpack it
    python subset.py package/files/stix-two-math-latin-400-normal.woff2

Every page carries the font, so it holds only what a first course needs.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

RUNS = ["\x20\x7e", "𝐀𝐳", "𝐴𝑧", "𝛼𝜛"]
LETTERS = "ℎℓΓΔΘΛΠΣΦΨΩℕℙℝℤ𝔼𝟙𝟎𝟏𝒟ℒ𝒩𝒪𝜷𝜽𝝁"
SIGNS = "\xa0¬°±·×÷‖…′″←→↦⇒⇔∀∂∅∇∈∉∏∑−∗∘√∝∞∣∩∪∫∼≈≠≡≤≥≪≫⊂⊆⊙⊤⋅⋮⋯⌈⌉⌊⌋⟨⟩"
ACCENTS = "¯ˆ˙˜⏟"
COMBINING = "\u0302\u0303\u0332\u20d7"

font = TTFont(sys.argv[1], recalcTimestamp=False)
cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 14]))
cutter.populate(
    unicodes=[code for first, last in RUNS for code in range(ord(first), ord(last) + 1)],
    text=LETTERS + SIGNS + ACCENTS + COMBINING,
)
cutter.subset(font)


def redraw(name: str, transform: tuple[float, ...]) -> None:
    """Transform a glyph, and fit its advance to the ink."""
    outline, pen = DecomposingRecordingPen(font.getGlyphSet()), TTGlyphPen(None)
    font.getGlyphSet()[name].draw(outline)
    outline.replay(TransformPen(pen, transform))
    glyph = font["glyf"][name] = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = (glyph.xMax + glyph.xMin, glyph.xMin)


names = font.getBestCmap()
# MathML raises a prime and shrinks it, so its glyph must be large and low to begin with.
for prime in "′″":
    redraw(names[ord(prime)], (1.4, 0, 0, 1.6, 0, -590))
# Chromium centres an accent by its advance, and a combining mark has none.
for mark in (names[ord(accent)] for accent in COMBINING):
    shift = -font["glyf"][mark].xMin
    redraw(mark, (1, 0, 0, 1, shift, 0))
    font["GDEF"].table.GlyphClassDef.classDefs[mark] = 1
    tops = font["MATH"].table.MathGlyphInfo.MathTopAccentAttachment
    for name, top in zip(tops.TopAccentCoverage.glyphs, tops.TopAccentAttachment, strict=True):
        top.Value += shift if name == mark else 0
font.flavor = "woff2"
font.save(Path(__file__).with_name("maths.woff2"))
