import json

import pytest


@pytest.fixture
def failures(check):
    def find(given, statement, value, more="", draws=30):
        givens = "".join(f"  {line.strip()}\n" for line in given.split(";"))
        step = f"s: {{value: {json.dumps(value)}, ask: a}}"
        text = f"given:\n{givens}statement: '{statement}'\nsteps:\n  {step}\n{more}"
        return [failure.message for failure in check(text, draws).failures]

    return find


A = "a: randint(1, 9)"
AB = f"{A}; b: randint(1, 9)"
Z = "z: uniform(-2, 3, step=0.1, size=3)"
HIDDEN = {
    "never shown": (AB, "{{ a }}", "a + b", "b"),
    "only in the forecast": (AB, "{{ a }}", "a + b", "b", "forecast: is {{ b }} large?"),
    "only on a card": (AB, "{{ a }}", "a + b", "b", "cards: {front: '{{ b }}', back: b}"),
    "fixed": ("x: uniform(1, 99, step=0.001)", "{{ x | fixed(2) }}", "10 * x", "x"),
    "rounded": (Z, "{{ round(z) }}", "sum(z)", "z"),
    "formatted": ("x: uniform(1, 9, step=0.01)", '{{ "%.1f" % x }}', "x", "x"),
    "a rounded percentage": ("r: uniform(0, 1, step=0.005)", "{{ round(100 * r) }}%", "r", "r"),
    "thirds": (f"{A}; x: a / 3", "{{ x | fixed(2) }}", "100 * x", "x"),
    "a rounded constant": ("g: 9.81", "{{ g | fixed(1) }}", "2 * g", "g"),
    "only tested": (A, "{% if a > 4 %}large{% else %}small{% endif %}", "a", "a"),
    "sometimes": (AB, "{{ a }} {% if a != 7 %}{{ b }}{% endif %}", "a + b", "b"),
    "one entry": (Z, "{{ z[1] }} {{ z[2] }}", "sum(z)", "z"),
    "only its length": (Z, "{{ len(z) }}", "max(z)", "z"),
    "only a sum": (AB, "{{ a + b }}", "a", "a"),
    "only its size": ("a: randint(-9, 9)", "{{ abs(a) }}", "a", "a"),
    "through a given": (f"{AB}; c: 2 * b", "{{ a }}", "a + c", "c"),
    "a constant": (f"{A}; rate: 0.3", "{{ a }}", "a * rate", "rate"),
    "a constant, with nothing drawn": ("rate: 0.3", "A rate.", "2 * rate", "rate"),
    "a constant's entry": (f"{A}; w: [0.3, 0.45]", "{{ a }} 0.3", "a * sum(w)", "w"),
    "a rounded step": (Z, "{{ p | fixed(1) }}", "1 * sum(z)", "z", "  p: softmax(z)"),
}
FAIR = {
    "shown": (AB, "{{ a }} {{ b }}", "a + b"),
    "not needed": (AB, "{{ a }}", "2 * a"),
    "a story's index": (A, "{{ a }} {{ w[k] }}", "a", "data: {w: [x, y]}"),
    "an index that a word shows": (A, "{{ w[a % 2 + 1] }}", "a % 2", "data: {w: [x, y]}"),
    "a hidden shift": (f"{Z}; {A}; y: z + a", "{{ y }}", "softmax(y)"),
    "a shift that cancels": (f"{Z}; {A}; y: z + a", "{{ y }}", "softmax(z)"),
    "built from the answer": (f"{AB}; c: a * b", "{{ a }} x = {{ c }}", "b"),
    "determined by what is shown": (f"{AB}; c: a + b", "{{ a }} {{ b }}", "2 * c"),
    "the last probability": ("p: probabilities(3)", "{{ p[1] }} {{ p[2] }}", "p[3]"),
    "by a requirement": (AB, "{{ a }}, and they sum to 10", "b", "require: a + b == 10"),
    "entry by entry": (Z, "{% for n in z %}{{ n }}, {% endfor %}", "sum(z)"),
    "enough digits": (Z, "{{ z | fixed(2) }}", "sum(z)"),
    "a whole percentage": ("r: uniform(0, 1, step=0.01)", "{{ round(100 * r) }}%", "r + 1"),
    "rounded beside its source": (f"{A}; x: a / 3", "{{ a }}/3 = {{ x | fixed(1) }}", "100 * x"),
    "in words": ("up: choice([true, false])", '{{ "up" if up else "down" }}', "int(up)"),
    "only where it matters": (AB, "{{ a }} {% if a > 4 %}{{ b }}{% endif %}", "b if a > 4 else 1"),
    "a typed constant": (f"{A}; g: 9.81", "{{ a }}, with $g = 9.81$", "a * g"),
    "a percentage": (f"{A}; r: 0.05", "{{ a }} at 5%", "a * r"),
    "a word for a number": (f"{A}; K: 3", "{{ a }} in three classes", "a / K"),
    "a size": ("K: 14; z: uniform(1, 2, size=K)", "{{ z }}", "sum(z) / K"),
    "a known constant": (A, "{{ a }}", "a * g", "data: {g: 9.81}"),
}


@pytest.mark.parametrize("case", HIDDEN)
def test_a_hidden_given_is_caught(failures, case):
    given, statement, value, name, *more = HIDDEN[case]
    (message,) = failures(given, statement, value, *more)
    assert f"`s` needs `{name}`, which the question doesn't show" in message


@pytest.mark.parametrize("case", FAIR)
def test_a_fair_spec_raises_no_alarm(failures, case):
    given, *rest = FAIR[case]
    assert failures(f"{given}; k: randint(1, 2)", *rest, draws=100) == []


def test_a_rare_condition_among_many_stories(failures):
    given = f"k: randint(1, 100); {A}"
    statement = '{{ "story " ~ k }}: {% if k != 77 %}{{ a }}{% endif %}'
    assert "`s` needs `a`" in failures(given, statement, "a", draws=1000)[0]


def test_an_ask_or_a_choice_can_show_a_given(check):
    report = check("""
        given:
          a: randint(1, 9)
          v: randint(1, 99, size=3, distinct=true)
        statement: s
        steps:
          s: {value: 2 * a, ask: 'Twice {{ a }}'}
          c: {value: max(v), ask: The largest, choices: v}
    """)
    assert report.failures == ()
