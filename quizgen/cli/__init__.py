"""The `quizgen` command.

Each command imports what it needs inside its body, so that `--help` starts at once.
"""

from typing import Any

import click

from quizgen.errors import QuizgenError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except QuizgenError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quizgen")
def main() -> None:
    """Give each student their own numbers, and mark the answers as a careful human would.

    \b
    Example:
      quizgen demo
    """
