"""How belief propagation and the exact stages share the work.

Each episode earns clause learning some conflicts, and it gets a turn once they are worth one. A
conflict takes as long as three to ten sweeps. The constants were fitted to generated puzzles.
"""

from nonogram_fast._search.episodes import Episode

SHORTEST_TURN = 30
"""Conflicts. Shorter turns would be spent on propagating the first decisions again."""

# Conflicts for each sweep.
_RATE_ON_SMALL_BOARDS = 0.015  # belief propagation nearly always wins there
_RATE_ON_LARGE_BOARDS = 0.25
_RATE_AFTER_SOLUTION = 1.0  # only clause learning can prove that it is the last

# The longer belief propagation fails, the likelier it is that there is nothing to find.
_RATE_GROWTH = 1.05  # for each episode
_MAX_RATE_GROWTH = 6
_CONFIDENCE_GROWTH = 1.25  # on top of that, for each episode after a solution
_MAX_CONFIDENCE = 10

_EPISODES_WITHOUT_RELAXATION = 2  # most puzzles end within these


class Turns:
    """The conflicts that clause learning has earned."""

    def __init__(self, small: bool) -> None:
        self._rate = _RATE_ON_SMALL_BOARDS if small else _RATE_ON_LARGE_BOARDS
        self._episodes = 0
        self._earned = 0.0
        self._confidence = 1.0  # that the solution is the last

    def earn(self, episode: Episode, has_solution: bool) -> None:
        """Account for an episode that has run."""
        rate = self._rate
        if has_solution:
            rate = _RATE_AFTER_SOLUTION * self._confidence
            self._confidence = min(self._confidence * _CONFIDENCE_GROWTH, _MAX_CONFIDENCE)
        growth = min(_RATE_GROWTH**self._episodes, _MAX_RATE_GROWTH)
        self._earned += episode.sweeps * rate * growth
        self._episodes += 1

    @property
    def learning_due(self) -> bool:
        """Whether clause learning should have a turn."""
        return self._earned >= SHORTEST_TURN

    @property
    def relaxation_due(self) -> bool:
        """Whether the Lagrangian relaxation should come before that turn."""
        return self._episodes > _EPISODES_WITHOUT_RELAXATION

    def take_conflicts(self) -> int:
        """Start the turn, and return its length."""
        conflicts = int(self._earned)
        self._earned = 0.0
        return conflicts
