// An author's Markdown and maths arrive as markup that calls these functions.

#import "style.typ": hairline

// A formula comes as runs, each a pair of its spoken form and its equation.
#let maths(..runs) = {
  let typeset((alt, equation)) = math.equation(alt: alt, equation.body)
  runs.pos().map(typeset).join(h(0pt, weak: true))
}

// Lines break between runs. If one run alone is too wide, the formula shrinks.
#let displayed(..runs) = block(width: 100%, layout(room => {
  let boxes = runs.pos().map(run => box(math.equation(alt: run.first(), math.display(run.last().body))))
  let widest = calc.max(1pt, ..boxes.map(run => measure(run).width))
  set text(size: 1em * calc.min(1, room.width / widest), top-edge: "bounds", bottom-edge: "bounds")
  set par(leading: 0.7em)
  block(width: 100%, align(center, boxes.join()))
}))

#let boxed(body) = box(
  stroke: 0.5pt,
  inset: (x: 0.3em),
  outset: (y: 0.35em),
  math.equation(alt: "boxed", body),
)

#let picture(path, alt) = box(image(path, alt: alt))

#let tabular(columns, ..cells) = align(center, block(
  stroke: (y: 0.7pt),
  table(
    columns: columns,
    inset: (x: 0.7em, y: 0.45em),
    stroke: (_, row) => if row == 1 { (top: hairline) },
    ..cells,
  ),
))

#let code = text.with(font: "DejaVu Sans Mono", size: 0.85em)
#let listing(body) = block(width: 100%, fill: luma(245), inset: 0.6em, code(body))
#let subhead(body) = block(sticky: true, strong(body))
#let rule() = line(length: 100%, stroke: hairline)

#let prose(markup) = if markup != none {
  eval(markup, mode: "markup", scope: (
    maths: maths,
    displayed: displayed,
    boxed: boxed,
    picture: picture,
    tabular: tabular,
    code: code,
    listing: listing,
    subhead: subhead,
    rule: rule,
  ))
}
