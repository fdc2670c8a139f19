"""Commands for writing problems: `new`, `preview`, `check` and `schema`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import common

if TYPE_CHECKING:
    from quizgen.authoring.checking import Report


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def new(file: Path) -> None:
    """Start a problem: write a short working spec to edit.

    \b
    Example:
      quizgen new speed.yaml
    """
    from quizgen.authoring.starter import write_starter

    path = write_starter(file)
    click.echo(f"Wrote {path}. Edit it, and see the result on every save with:")
    click.echo(f"  quizgen preview {_quoted(path)} --watch")


@click.command()
@common.problems_argument
@click.option(
    "--draws",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    help="How many variants of each problem to try.",
)
def check(problems: tuple[str, ...], draws: int) -> None:
    """Test problems over many draws, before students see them.

    It runs `verify` and `examples`, marks every key, typesets every text, and looks for mistakes
    that never apply and givens that the question doesn't show.

    \b
    Examples:
      quizgen check speed.yaml
      quizgen check my-problems/ --draws 5000
    """
    from quizgen.authoring.checking import check_file
    from quizgen.spec import find_paths

    paths = find_paths(problems)
    checked = (check_file(draws, path) for path in paths)
    reports = list(common.progress(checked, "Checking", len(paths)))
    headers = "problem", "result", "draws", "distinct keys", "rejected", "proved"
    common.print_table(headers, map(_summary, reports))
    for path, report in zip(paths, reports, strict=True):
        _print_details(path, report)
    failed = sum(bool(report.failures) for report in reports)
    click.echo(f"\n{len(reports) - failed} passed, {failed} failed.")
    if failed:
        raise SystemExit(1)


def _summary(report: "Report") -> tuple[str, ...]:
    result = "FAILED" if report.failures else "ok"
    if not report.draws:
        return report.problem, result
    figures = f"{report.draws:,}", f"{report.distinct_keys:,}", _percent(report, report.rejected)
    return report.problem, result, *figures, str(report.proved or "")


def _percent(report: "Report", rejected: int) -> str:
    return f"{report.share(rejected):.1%}"


def _print_details(path: Path, report: "Report") -> None:
    if report.draws and report.rejections:
        click.echo(f"\n{report.problem}: draws were rejected because")
        for reason, count in report.rejections:
            click.echo(f"  {_percent(report, count):>6}  {reason}")
    for doubt in report.unproved:
        click.echo(f"\n{doubt}")
    for failure in report.failures:
        click.echo(f"\n{click.style('FAILED', fg='red', bold=True)} {failure.message}")
        if failure.seed is not None:
            click.echo(f"  See it with: quizgen preview {_quoted(path)} --seed {failure.seed}")


def _quoted(path: Path) -> str:
    """Double quotes suit every shell, Windows' too."""
    return f'"{path}"' if " " in str(path) else str(path)
