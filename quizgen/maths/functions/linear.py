"""Linear algebra. `A @ B` is the matrix product, and `A.T` the transpose."""

import operator

from quizgen.maths.arrays import (
    check_size,
    columns,
    describe_shape,
    flatten,
    matrix,
    shape_of,
    vector,
)
from quizgen.maths.functions.elementary import absolute, sqrt
from quizgen.maths.functions.operators import divide, multiply, over, power, subtract, whole
from quizgen.maths.functions.reductions import along, total
from quizgen.maths.growth import pay_if_large
from quizgen.maths.numbers import MathsError, TooLargeError, Value, order
from quizgen.maths.table import function
from quizgen.maths.tree import Node
from quizgen.maths.work import spend

MAX_SYSTEM = 12


@function("dot", "matmul", "@", whole="inherit")
def _dot(a: Value, b: Value) -> Value:
    """The dot product of vectors, or the matrix product."""
    left, right = shape_of(a), shape_of(b)
    if not (0 < len(left) <= 2 and 0 < len(right) <= 2 and left[-1] == right[0]):
        raise MathsError(f"can't multiply {describe_shape(left)} by {describe_shape(right)}")
    if len(left) == 2:
        check_size(entries := left[0] * (right[1] if len(right) == 2 else 1))
        spend(entries * left[1])
        return [_dot(row, b) for row in a]
    if len(right) == 2:
        return [_dot(a, column) for column in columns(matrix(b, "a product"))]
    return total(pay_if_large(multiply(a, b)))


@function("transpose", whole="inherit")
def _transpose(x: Value) -> Value:
    """Rows as columns. A vector stays as it is."""
    return x if len(shape_of(x)) < 2 else columns(matrix(x, "transpose"))


@function("outer", whole="inherit")
def _outer(a: Value, b: Value) -> list[Value]:
    """The matrix whose entry i, j is a[i] * b[j]."""
    check_size(len(flatten(a)) * len(flatten(b)))
    return [multiply(entry, flatten(b)) for entry in flatten(a)]


@function("diag", whole="inherit")
def _diagonal(x: Value) -> list[Value]:
    """A vector as a diagonal matrix, or a matrix's diagonal as a vector."""
    if len(shape_of(x)) != 1:
        return [row[place] for place, row in enumerate(matrix(x, "diag")) if place < len(row)]
    check_size(len(x) ** 2)
    return [[entry if i == j else 0 for j in range(len(x))] for i, entry in enumerate(x)]


@function("eye", whole="always")
def _identity(n: Value) -> list[Value]:
    """The identity matrix."""
    check_size(size := whole(n, "a size"))
    return _diagonal([1] * size)


@function("trace", whole="inherit")
def _trace(x: Value) -> Value:
    """The sum of the diagonal."""
    return sum(_diagonal(matrix(x, "trace")))


@function("norm")
def _norm(x: Value, p: Value = 2, axis: Value = None) -> Value:
    """The Euclidean length, or the p-norm: `p=1` sums the absolute values."""
    sums = along(power(absolute(x), p), axis, total)
    return sqrt(sums) if p == 2 else power(sums, over(1, p))


def _eliminate(a: Value, beside: list[Value], who: str) -> tuple[Value, list[Value]]:
    """Gauss-Jordan in whatever the entries are: the determinant, and what `beside` becomes."""
    size = len(matrix(a, who))
    if size != len(a[0]) or size != len(beside):
        raise MathsError(f"{who} needs a square matrix, with as many rows on the right-hand side")
    if size > MAX_SYSTEM:
        raise TooLargeError(f"{who} takes at most {MAX_SYSTEM} rows")
    rows = list(map(operator.add, a, beside))
    determinant: Value = 1
    for place in range(size):
        usable = [
            other
            for other in range(place, size)
            if isinstance(rows[other][place], Node) or order(rows[other][place], 0)
        ]
        if not usable:
            return 0, []
        rows[place], rows[usable[0]] = rows[usable[0]], rows[place]
        determinant *= rows[place][place] * (1 if usable[0] == place else -1)
        pivot = divide(rows[place], rows[place][place])
        rows = [subtract(row, multiply(row[place], pivot)) for row in rows]
        rows[place] = pivot
    return determinant, [row[size:] for row in rows]


@function("det", whole="inherit")
def _determinant(a: Value) -> Value:
    """The determinant."""
    return _eliminate(a, [[] for _ in vector(a, "det")], "det")[0]


@function("solve")
def _solve(a: Value, b: Value) -> list[Value]:
    """The x for which a @ x equals b."""
    is_vector = len(shape_of(b)) == 1
    _, x = _eliminate(a, [[entry] for entry in b] if is_vector else matrix(b, "solve"), "solve")
    if not x:
        raise MathsError("the matrix is singular; `require` that its det is not 0")
    return flatten(x) if is_vector else x


@function("inv")
def _inverse(a: Value) -> list[Value]:
    """The inverse matrix."""
    return _solve(a, _identity(len(matrix(a, "inv"))))
