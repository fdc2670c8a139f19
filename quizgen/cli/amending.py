"""`amend`: corrections to an assignment that is already issued."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import common
from quizgen.cli.common import counted, optional_problems_argument, print_notes
from quizgen.cli.folders import (
    folder_argument,
    signature_options,
    signed,
    terms_options,
    warn_of_old_report,
)

if TYPE_CHECKING:
    from quizgen.classroom.amending import Amendment
    from quizgen.course.changes import Change


@click.command()
@folder_argument
@optional_problems_argument
@click.option("--void", metavar="PART", multiple=True, help="Count this part for nobody.")
@click.option("--restore", metavar="PART", multiple=True, help="Count a void part again.")
@terms_options
@click.option("--yes", "-y", is_flag=True, help="Apply it without asking.")
@signature_options
def amend(
    path: Path,
    problems: tuple[str, ...],
    void: tuple[str, ...],
    restore: tuple[str, ...],
    yes: bool,
    by: str | None,
    why: str,
    **terms: Any,
) -> None:
    """Take in edited specs, and show whose marks change before applying them.

    Everyone keeps their numbers. Name the problems only if their files have moved.

    \b
    Examples:
      quizgen amend hw1
      quizgen amend hw1 --void 2b --why "The wording was ambiguous" --yes
    """
    from quizgen.classroom import amending
    from quizgen.classroom.folder import working_on
    from quizgen.classroom.plans import current_plan
    from quizgen.classroom.terms import terms_from

    with working_on(path) as (folder, store):
        plan = current_plan(folder, store, problems, terms_from(terms))
        print_notes(plan.notes)
        amendment = amending.propose(folder, store, plan, void, restore)
        if amendment:
            _print_amendment(amendment, amending.preview(folder, store, amendment, common.progress))
            if not (yes or _confirmed()):
                click.echo("Nothing was changed. Add --yes to apply it.")
                return
        print_notes(amending.apply(folder, store, amendment, signed(by, why), common.progress))
        if amendment:
            click.echo("Applied. The sheets, solutions, key and grades are up to date.")
            warn_of_old_report(folder)
        else:
            click.echo("Nothing to amend: the assignment is as its files say.")


def _print_amendment(amendment: "Amendment", changes: Sequence["Change"]) -> None:
    from quizgen.classroom.explaining import visible
    from quizgen.course.changes import redefined_givens

    for question in amendment.edited:
        click.echo(f"Problem {question.number} is edited: {question.source.id}")
        if names := redefined_givens(amendment.issued.question(question.number), question):
            click.echo(f"  Everyone keeps their issued {', '.join(names)}. Newcomers get the new.")
    for label, void in amendment.voids.items():
        click.echo(f"Part {label} {'becomes void' if void else 'counts again'}.")
    if amendment.terms:
        click.echo(f"New terms: {', '.join(amendment.terms).replace('_', ' ')}.")
    for label, count in Counter(label for change in changes for label in change.keys).items():
        click.echo(f"The key of {label} changes for {counted(count, 'student')}.")
    moved = [change for change in changes if change.moves_marks]
    rows = []
    for change in moved:
        who = change.student.id, change.student.name
        rows += [(*who, p.label, visible(p.text), p.before, p.after) for p in change.parts]
        rows.append((*who, "score", "", change.before, change.after))
    if rows:
        common.print_table(("id", "name", "part", "answer", "before", "after"), rows)
    click.echo(f"Marks change for {len(moved)} of {counted(len(changes), 'student')}.")


def _confirmed() -> bool:
    try:
        return sys.stdin is not None and click.confirm("Apply this?")
    except click.Abort:  # There is nobody to ask.
        click.echo()
        return False
