"""What the commands on an assignment's folder have in common."""

import getpass
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import common
from quizgen.cli.common import counted, quoted

if TYPE_CHECKING:
    from quizgen.classroom.folder import Folder
    from quizgen.classroom.grades import Summary
    from quizgen.course.decisions import Signature

folder_argument = click.argument("path", metavar="DIR", type=click.Path(path_type=Path))
map_option = click.option(
    "--map",
    "pairs",
    metavar="HEADER=TARGET",
    multiple=True,
    help="What a column holds: id, name, email, time, a part such as 1a, or ignore. Repeatable.",
)
by_option = click.option("--by", metavar="NAME", help="Who decides. By default, your login name.")


def terms_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--title", help="The sheets' heading. By default, the folder's name."),
        click.option("--due", metavar="TIME", help='Such as "2027-03-12 17:00 Europe/Paris".'),
        click.option("--late-penalty", metavar="SHARE", help='Such as 20%, or "10% per day".'),
        click.option(
            "--practice/--no-practice",
            default=None,
            help="In the browser, give marks and hints at once.",
        ),
        click.option(
            "--refresher/--no-refresher", default=None, help="Open each sheet with the formulas."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def signature_options(command: Callable[..., None]) -> Callable[..., None]:
    why = click.option("--why", metavar="TEXT", default="", help="The reason, for the record.")
    return why(by_option(command))


def signed(by: str | None, why: str) -> "Signature":
    from quizgen.course.decisions import Signature

    try:
        return Signature(by or getpass.getuser(), datetime.now(UTC), why)
    except (OSError, KeyError) as error:
        raise click.UsageError("This account has no name. Say who you are with --by.") from error


def print_summary(folder: "Folder", summary: "Summary") -> None:
    statuses = ", ".join(f"{count} {status}" for status, count in summary.statuses.most_common())
    mean = "" if summary.mean is None else f" The mean score is {summary.mean:.1%}."
    click.echo(f"{counted(summary.statuses.total(), 'student')}: {statuses}.{mean}")
    if summary.marked_on_key:
        click.echo(
            f"The key stands as the work of {counted(summary.marked_on_key, 'student')}. To end "
            f"this trial: quizgen ignore {quoted(folder.path)} --file {folder.key.name}"
        )
    if summary.set_aside:
        click.echo(f"Set aside, and not marked: {counted(summary.set_aside, 'submission')}.")
    click.echo(f"Grades are in {folder.grades}")
    if summary.concerns:
        click.echo(f"These need you, in {folder.review}")
        common.print_table(("to review", "count"), summary.concerns.most_common())
    else:
        click.echo("Nothing needs review.")


def warn_of_old_report(folder: "Folder") -> None:
    if folder.report.exists():
        click.echo(f"To update the feedback pages: quizgen report {quoted(folder.path)}")
