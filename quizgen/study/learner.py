"""One learner's cards: which comes next, with what numbers, and the record of each review."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import fmean

from fsrs import Rating

from quizgen.errors import QuizgenError
from quizgen.spec import Problem
from quizgen.spec.origin import origin_of
from quizgen.study.matching import earlier_origin, prompts_of, reattached
from quizgen.study.progress import Memory, Progress, Prompt, Topic, changing, read_progress
from quizgen.study.schedule import mastery, reviewed


@dataclass(frozen=True)
class Card:
    problem: Problem
    prompt: Prompt
    memory: Memory | None
    turn: str
    """Names this one showing of the card, and seeds its numbers. It can't be guessed."""

    def is_due(self, now: datetime) -> bool:
        return self.memory is not None and self.memory.due <= now


class Learner:
    def __init__(self, problems: Sequence[Problem], path: Path) -> None:
        self.path = path
        self.problems = [problem for problem in problems if prompts_of(problem)]
        if not self.problems:
            raise QuizgenError(
                "There is nothing to study: every part is marked by hand, and there are no cards. "
                "Add `cards` to the spec."
            )
        self._origins = {problem: origin_of(problem) for problem in self.problems}
        with changing(path) as progress:
            for problem in self.problems:
                self._bring_up_to_date(progress, problem)

    def cards(self) -> list[Card]:
        """Each problem's concept cards, then its drill."""
        progress = read_progress(self.path)
        return [card for problem in self.problems for card in self._cards(progress, problem)]

    def review(self, card: Card, rating: Rating, now: datetime) -> None:
        """A turn counts once, however often its form is sent."""
        with changing(self.path) as progress:
            if card not in self._cards(progress, card.problem):
                return
            empty = Topic(title=card.problem.title, memories=[])
            topic = progress.topics.setdefault(self._origins[card.problem], empty)
            others = [memory for memory in topic.memories if memory.prompt != card.prompt]
            topic.memories = [*others, reviewed(card.prompt, card.memory, rating, now)]

    def _cards(self, progress: Progress, problem: Problem) -> list[Card]:
        origin, cards = self._origins[problem], []
        topic = progress.topics.get(origin)
        memories = {memory.prompt: memory for memory in topic.memories} if topic else {}
        for prompt in prompts_of(problem):
            memory = memories.get(prompt)
            showing = f"{origin!r} {prompt.kind} {prompt.id!r} {memory.reviews if memory else 0}"
            turn = hmac.digest(progress.secret.encode(), showing.encode(), "sha256").hex()[:32]
            cards.append(Card(problem, prompt, memory, turn))
        return cards

    def _bring_up_to_date(self, progress: Progress, problem: Problem) -> None:
        origin, topics = self._origins[problem], progress.topics
        if known := origin if origin in topics else earlier_origin(problem, topics):
            memories = reattached(prompts_of(problem), topics.pop(known).memories)
            topics[origin] = Topic(title=problem.title, memories=memories)


def next_card(cards: Sequence[Card], now: datetime) -> Card | None:
    """The one that has been due longest, or else the first new one."""
    due = [card for card in cards if card.is_due(now)]
    if due:
        return min(due, key=lambda card: card.memory.due if card.memory else now)
    return next((card for card in cards if card.memory is None), None)


@dataclass(frozen=True)
class Tally:
    due: int
    new: int
    mastery: float
    next_due: datetime | None


def tally(cards: Sequence[Card], now: datetime) -> Tally:
    memories = [card.memory for card in cards if card.memory]
    return Tally(
        sum(card.is_due(now) for card in cards),
        len(cards) - len(memories),
        fmean(mastery(card.memory, now) for card in cards),
        min((memory.due for memory in memories), default=None),
    )
