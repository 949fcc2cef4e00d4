"""A study: the trials that are needed to judge some sets of house rules, and the report on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.playtest import answers
from companion.playtest.figures import Tally
from companion.playtest.intervals import change_interval
from companion.playtest.measures import Evidence
from companion.playtest.trial import GAMES, Trial
from companion.rules.record import house_rules

_SKILL_SHARE, _OTHER_LEVEL_SHARE = 0.5, 0.4  # of a set's own games, played beside them


class Study:
    """The first set of rules is the one that the others are held against."""

    def __init__(self, trial: Trial, rules: Sequence[Mapping[str, str]], is_ranking: bool = False) -> None:
        sets = [replace(trial, rules=house_rules(each, GAMES[trial.game].house_rules)) for each in rules]
        self.is_ranking = is_ranking
        self._sets = list(map(_evidence, sets))
        self._at_another_level = [] if is_ranking else [Evidence(Tally(_at_another_level(each))) for each in sets]
        self.tallies = [tally for each in (*self._sets, *self._at_another_level) for tally in each.tallies]

    @classmethod
    def of_every_rule(cls, trial: Trial) -> "Study":
        """Each other value of each house rule, against the default."""
        choices = GAMES[trial.game].house_rules
        return cls(trial, [{}, *({rule: value} for rule, values in choices.items() for value in values[1:])], True)

    @property
    def trials(self) -> list[Trial]:
        return [tally.trial for tally in self.tallies]

    def progress(self) -> tuple[int, int]:
        """Of the sets' own games. Those played beside them are fewer, and end sooner."""
        return sum(each.main.games for each in self._sets), sum(each.main.trial.games for each in self._sets)

    def report(self) -> dict[str, Any]:
        """There are no figures until each trial has played a game."""
        if not all(tally.games for tally in self.tallies):
            return {"figures": [], "first_player_change": None}
        figures = [each.main.figures() for each in self._sets]
        if self.is_ranking:
            return {"figures": figures, "first_player_change": None, "ranking": answers.ranking(self._sets)}
        (a, b), (other_a, other_b) = self._sets, self._at_another_level
        return {
            "figures": figures,
            "first_player_change": change_interval(*((each["wins"][0], each["games"]) for each in figures)),
            "verdicts": answers.verdicts(a, b),
            "notes": [*answers.unused_rules(a, b), answers.by_level((a, b), (other_a, other_b)), answers.variety(a, b)],
            "changes": answers.changes(a.main, b.main),
        }


def _evidence(trial: Trial) -> Evidence:
    """For skill, one player is a level above the rest, in each seat in turn."""
    levels, seats = GAMES[trial.game].levels, range(len(trial.players))
    stronger = max(1, *map(levels.index, trial.players))
    games = max(round(_SKILL_SHARE * trial.games / len(seats)), 1)
    tables = (tuple(levels[stronger - (each != seat)] for each in seats) for seat in seats)
    return Evidence(Tally(trial), [Tally(replace(trial, players=players, games=games)) for players in tables])


def _at_another_level(trial: Trial) -> Trial:
    level = "easy" if {"medium", "hard"} & set(trial.players) else "medium"
    return replace(trial, players=(level,) * len(trial.players), games=max(round(_OTHER_LEVEL_SHARE * trial.games), 1))
