// The look of every PDF. Copy this file to DIR/pdf/, edit it, and add --templates DIR.

#let data = json("data.json")
#let accent = rgb("#1f4e79")
#let faint = luma(if data.paper.large { 30 } else { 80 })
#let hairline = 0.5pt + luma(150)

#let small(body) = text(size: if data.paper.large { 0.9em } else { 0.85em }, fill: faint, body)

#let styled(body) = {
  set document(title: if data.title.trim() == "" { "Untitled" } else { data.title })
  set page(paper: if data.paper.size == "letter" { "us-letter" } else { "a4" })
  set text(
    font: ("New Computer Modern", "Libertinus Serif"),
    size: if data.paper.large { 18pt } else { 10.5pt },
    weight: 450,
    lang: "en",
  )
  set par(leading: 0.6em, spacing: 0.9em, linebreaks: "simple")
  show title: set text(size: 1.05em, fill: accent)
  show heading: set text(size: 1em / 1.2, fill: accent)
  show link: underline
  body
}
