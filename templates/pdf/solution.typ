// Worked solutions: each question, then its steps with the student's numbers put in.

#import "page.typ": *

#let worked(step) = {
  let part = step.part
  let body = {
    if part != none { block(sticky: true)[*#part.label* #h(0.3em) #prose(part.ask)] }
    prose(step.why)
    prose(step.working)
    if step.answer != none {
      block(fill: accent.lighten(92%), inset: 0.55em, radius: 2pt)[*Answer* #h(0.4em) #prose(step.answer) #part.unit]
    }
    if step.chart != none { align(center, block(width: 24em, prose(step.chart))) }
  }
  grid(columns: (1.8em, 1fr), text(fill: accent, strong[#step.number.]), body)
}

#show: framed.with(mark: strong[Solutions])
#opening(data.title + ": solutions")

#for (question, solution) in data.questions.zip(data.solutions) {
  let pieces = solution.steps.map(worked)
  if solution.checks != () {
    pieces.push[*Sanity check.* #solution.checks.map(prose).join[ ]]
  }
  problem(question, pieces)
}
