"""Simulated students, for tests, benchmarks and the demo. The same seed gives the same student."""

from quizgen.simulation.student import Attempt, Deed, draw_skill, simulate

__all__ = ["Attempt", "Deed", "draw_skill", "simulate"]
