"""LaTeX to MathML, which both HTML and PDF are typeset from."""

from functools import lru_cache

from math_core import LatexError, LatexToMathML

from quizgen.errors import QuizgenError

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str:
    """One `<math>` element, which is also well-formed XML."""
    # After an explicit space, the converter takes a number's minus sign for a subtraction.
    source = latex.replace(",\\ ", ", ")
    try:
        markup = _CONVERTER.convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        reason = str(error).partition(": ")[2] or str(error)
        raise QuizgenError(f"can't typeset ${latex}$: {reason} Correct the LaTeX.") from error
    return markup.replace("&ApplyFunction;", "\N{FUNCTION APPLICATION}")
