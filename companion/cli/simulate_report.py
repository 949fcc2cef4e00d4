"""What `companion simulate` prints for people."""

from typing import Any

from companion.playtest import GAMES
from companion.rules.board.spaces import SPACE_NAMES

Json = dict[str, Any]

_BUSIEST_SPACES = 3
_COLUMNS = {
    "first_player": ("first wins", ".0%"),
    "turns": ("turns", ".1f"),
    "stronger_player": ("stronger wins", ".0%"),
    "lead_changes": ("lead changes", ".2f"),
    "loser_progress": ("loser gets to", ".0%"),
}


def of_one_set(figures: Json) -> list[str]:
    return [*_results(figures), "", *_openings(figures), "", *_events(figures), *_spaces(figures)]


def of_comparison(report: Json) -> list[str]:
    lines = []
    for letter, figures in zip("AB", report["figures"], strict=True):
        first, *rest = _results(figures)
        lines += [f"{letter}: {first}", *rest, "", *_openings(figures), ""]
    for verdict in report["verdicts"]:
        lines.append(
            f"{verdict['topic'].capitalize()} ({'real' if verdict['real'] else 'within luck'}): {verdict['text']}"
        )
    return [*lines, "", *report["notes"]]


def of_ranking(rows: list[Json]) -> list[str]:
    lines = [f"{'The fairest first':26}" + "".join(f"{title:>14} " for title, _ in _COLUMNS.values())]
    for row in rows:
        measures = ((row["measures"][name], form) for name, (_, form) in _COLUMNS.items())
        cells = "".join(f"{each['b']:>14{form}}{'*' if each['real'] else ' '}" for each, form in measures)
        unused = f" These players {row['unused']}." if row["unused"] else ""
        lines.append(f"{_written(row['rules']) or 'the default rules':26}{cells}{unused}")
    return [*lines, "", "* It differs from the default by more than luck."]


def _written(rules: Json) -> str:
    return " ".join(f"{name}={value}" for name, value in rules.items())


def _openings(figures: Json) -> list[str]:
    meanings = GAMES[figures["game"]].openings
    rows = (
        f"{meanings[name]:18}{each['games']:9,}{each['first_wins'] / each['games']:8.1%}"
        f"  {each['interval'][0]:.1%} to {each['interval'][1]:.1%}"
        for name, each in figures["openings"].items()
    )
    return [f"{'By opening':18}{'games':>9}  the first player wins", *rows]


def _results(figures: Json) -> list[str]:
    games, intervals = figures["games"], figures["intervals"]
    rules = _written(figures["rules"])
    names = [f"Player {number} ({level})" for number, level in enumerate(figures["players"], 1)]
    rows = [
        *zip(names, figures["wins"], intervals["wins"], strict=True),
        ("Draws", figures["draws"], intervals["draws"]),
    ]
    shortest, longest = intervals["turns_median"]
    return [
        f"{games:,} {figures['game']} {'game' if games == 1 else 'games'} from seed {figures['seed']}, with {rules}",
        "",
        f"{'':18}{'games':>9}{'share':>8}  95% interval",
        *(f"{name:18}{count:9,}{count / games:8.1%}  {low:.1%} to {high:.1%}" for name, count, (low, high) in rows),
        "",
        f"The median game has {figures['turns_median']:g} turns (95% interval {shortest} to {longest}).",
        f"{figures['distinct']:,} of the games are distinct, with {figures['variety']:.0%} of moves made at random.",
    ]


def _events(figures: Json) -> list[str]:
    meanings = GAMES[figures["game"]].events
    rows = (
        f"{meanings[name]:44}{event['per_game']:12.2f}{event['share']:16.1%}"
        for name, event in figures["events"].items()
    )
    return [f"{'':44}{'times a game':>12}{'share of games':>16}", *rows]


def _spaces(figures: Json) -> list[str]:
    lines = []
    for measure, by_space in figures["spaces"].items():
        busiest = sorted(enumerate(by_space), key=lambda item: -item[1])[:_BUSIEST_SPACES]
        listed = ", ".join(f"{SPACE_NAMES[space]} ({mean:.2f})" for space, mean in busiest if mean) or "none"
        lines.append(f"{GAMES[figures['game']].space_measures[measure]:14}{listed}")
    return ["", "The spaces that matter most (times a game):", *lines] if lines else []
