"""`companion simulate`: seeded games between computer players, for trying out house rules."""

from typing import Any

import click
from tqdm import tqdm

from companion.cli.output import emit, json_option
from companion.playtest import GAMES, Tally, cores, outcomes, plan
from companion.rules.board.spaces import SPACE_NAMES
from companion.rules.record import Line, Record

_BAR = "{percentage:3.0f}%|{bar}| {n} of {total} games, {remaining} left"
_BUSIEST_SPACES = 3
_HOUSE_RULES = "\n\n".join(
    f"\b\nHouse rules of the {name} game, the default first:\n"
    + "\n".join(f"  {rule}={'|'.join(values)}" for rule, values in game.house_rules.items())
    for name, game in GAMES.items()
)


@click.command(epilog=_HOUSE_RULES, context_settings={"allow_extra_args": True})
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
@click.option("--games", default=1000, show_default=True, metavar="N", help="How many games to play.")
@click.option(
    "--players",
    default="random,random",
    show_default=True,
    metavar="LEVELS",
    help="A level for each player, in turn order: random, easy, medium or hard.",
)
@click.option("--rules", multiple=True, metavar="NAME=VALUE,...", help="House rules, as in a record.")
@click.option("--seed", default=0, show_default=True, metavar="S", help="The same seed plays the same games.")
@click.option("--workers", type=click.IntRange(min=1), metavar="N", help="How many cores to use.  [default: all]")
@json_option
def simulate(
    game: str, games: int, players: str, rules: tuple[str, ...], seed: int, workers: int | None, as_json: bool
) -> None:
    """Play many games between computer players, and say who won and which rules mattered.

    A game takes a few hundredths of a second, except that a hard player needs several seconds for each cube game.
    """
    chosen = _house_rules(game, rules, click.get_current_context().args)
    tally = Tally(plan(game, players.lower().replace(",", " ").split(), chosen, games, seed))
    # `disable=None` leaves the bar out unless standard error is a terminal.
    with tqdm(total=games, bar_format=_BAR, disable=None, leave=False) as bar:
        for _, outcome in outcomes([tally.trial], workers or cores()):
            tally.add(outcome)
            bar.update()
    figures = tally.figures()
    emit(as_json, figures, "\n".join([*_results(figures), "", *_events(figures), *_spaces(figures)]))


def _house_rules(game: str, given: tuple[str, ...], extra: list[str]) -> dict[str, str]:
    """Reads them as a record's `rules:` line. The shell splits such a line, so its later rules arrive as `extra`."""
    for word in extra:
        if not given or "=" not in word:
            raise click.UsageError(f"Got unexpected extra argument ({word})")
    return Record("--rules", {"rules": Line(0, " ".join([*given, *extra]))}, ()).house_rules(GAMES[game].house_rules)


def _results(figures: dict[str, Any]) -> list[str]:
    games, intervals = figures["games"], figures["intervals"]
    rules = " ".join(f"{name}={value}" for name, value in figures["rules"].items())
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
    ]


def _events(figures: dict[str, Any]) -> list[str]:
    meanings = GAMES[figures["game"]].events
    rows = (
        f"{meanings[name]:40}{event['per_game']:12.2f}{event['share']:16.1%}"
        for name, event in figures["events"].items()
    )
    return [f"{'':40}{'times a game':>12}{'share of games':>16}", *rows]


def _spaces(figures: dict[str, Any]) -> list[str]:
    lines = []
    for measure, by_space in figures["spaces"].items():
        busiest = sorted(enumerate(by_space), key=lambda item: -item[1])[:_BUSIEST_SPACES]
        listed = ", ".join(f"{SPACE_NAMES[space]} ({mean:.2f})" for space, mean in busiest if mean) or "none"
        lines.append(f"{GAMES[figures['game']].space_measures[measure]:14}{listed}")
    return ["", "The spaces that matter most (times a game):", *lines] if lines else []
