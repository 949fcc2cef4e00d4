"""`companion simulate`: seeded games between computer players, for trying out house rules."""

import click
from tqdm import tqdm

from companion.cli import simulate_report
from companion.cli.output import emit, json_option
from companion.playtest import GAMES, Study, Tally, cores, outcomes, plan
from companion.rules.record import Line, Record

_BAR = "{percentage:3.0f}%|{bar}| {n} of {total} games, {remaining} left"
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
@click.option("--against", multiple=True, metavar="RULES", help='Compare with these house rules, or with "default".')
@click.option("--rank", is_flag=True, help="Try every value of each house rule against the default.")
@click.option(
    "--variety",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="The share of moves made at random.  [default: 0.1 in the cube game, 0 in the board game]",
)
@click.option("--first-move", metavar="KIND", help="Open every cube game on a centre, a corner or an edge.")
@click.option("--seed", default=0, show_default=True, metavar="S", help="The same seed plays the same games.")
@click.option("--workers", type=click.IntRange(min=1), metavar="N", help="How many cores to use.  [default: all]")
@json_option
def simulate(
    game: str,
    games: int,
    players: str,
    rules: tuple[str, ...],
    against: tuple[str, ...],
    rank: bool,
    variety: float | None,
    first_move: str | None,
    seed: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Play many games between computer players, and say who won and which rules mattered.

    A game takes a few hundredths of a second, except that a hard player needs several seconds for each cube game.
    """
    if rank and (rules or against):
        raise click.UsageError("--rank chooses the rules itself, so it takes no --rules or --against.")
    extra = _later_rules(click.get_current_context().args, bool(rules) + bool(against))
    own = _house_rules(game, "--rules", [*rules, *extra] if rules else [])
    levels = players.lower().replace(",", " ").split()
    trial = plan(game, levels, own, games, seed, variety, first_move and first_move.strip().lower())
    if not (rank or against):
        _play([tally := Tally(trial)], workers)
        emit(as_json, figures := tally.figures(), "\n".join(simulate_report.of_one_set(figures)))
        return
    study = (
        Study.of_every_rule(trial) if rank else Study(trial, [own, _house_rules(game, "--against", [*against, *extra])])
    )
    _play(study.tallies, workers)
    report = study.report()
    first, second, *_ = report["figures"]
    if rank:
        emit(as_json, first | {"ranking": report["ranking"]}, "\n".join(simulate_report.of_ranking(report["ranking"])))
    else:
        found = {key: report[key] for key in ("verdicts", "notes", "changes")}
        emit(as_json, first | {"against": second} | found, "\n".join(simulate_report.of_comparison(report)))


def _play(tallies: list[Tally], workers: int | None) -> None:
    trials = [tally.trial for tally in tallies]
    # `disable=None` leaves the bar out unless standard error is a terminal.
    with tqdm(total=sum(trial.games for trial in trials), bar_format=_BAR, disable=None, leave=False) as bar:
        for index, outcome in outcomes(trials, workers or cores()):
            tallies[index].add(outcome)
            bar.update()


def _later_rules(extra: list[str], options: int) -> list[str]:
    """The shell splits a line of rules at its spaces, so all but the first arrive as extra arguments."""
    for word in extra:
        if not options or "=" not in word:
            raise click.UsageError(f"Got unexpected extra argument ({word})")
        if options > 1:
            raise click.UsageError(f"{word} could be for --rules or for --against; put commas between rules.")
    return extra


def _house_rules(game: str, option: str, given: list[str]) -> dict[str, str]:
    """Reads them as a record's `rules:` line."""
    line = " ".join(each for each in given if each.strip().lower() != "default")
    return Record(option, {"rules": Line(0, line)}, ()).house_rules(GAMES[game].house_rules)
