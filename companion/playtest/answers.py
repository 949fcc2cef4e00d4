"""A study's findings in plain sentences, each marked as real or as within luck."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.playtest.figures import Tally
from companion.playtest.measures import MEASURES, Change, Evidence, of_means, of_shares
from companion.playtest.trial import GAMES
from companion.rules.record import listing

Json = dict[str, Any]

_TOPICS = {
    "fairness": ("first_player",),
    "length": ("turns",),
    "skill": ("stronger_player",),
    "closeness": ("lead_changes", "loser_progress"),
}
_HARDLY_EVER = 0.02  # of games


def verdicts(a: Evidence, b: Evidence) -> list[Json]:
    found = []
    for topic, names in _TOPICS.items():
        changed = {name: MEASURES[name](a, b) for name in names}
        verdict = _verdict(topic, list(changed.values()), a)
        text = f"{_figures(topic, list(changed.values()), a)}, {f'so {verdict}' if verdict else 'which could be luck'}."
        measures = {name: change._asdict() for name, change in changed.items()}
        found.append({"topic": topic, "real": bool(verdict), "text": text, "measures": measures})
    return found


def _figures(topic: str, changed: Sequence[Change], under: Evidence) -> str:
    first = changed[0]
    match topic:
        case "fairness":
            return f"The first player wins {first.a:.0%} of games under A and {first.b:.0%} under B"
        case "length":
            return f"A game takes {first.a:.1f} turns on average under A and {first.b:.1f} under B"
        case "skill":
            stronger, weaker, *_ = under.skill[0].trial.players
            shares = f"{first.a:.0%} of games under A and {first.b:.0%} under B"
            return f"Taking each seat in turn, {stronger} beats {weaker} in {shares}"
        case _:
            leads = f"The lead changes {first.a:.2f} times a game under A and {first.b:.2f} under B"
            return f"{leads}, and the loser gets {changed[1].a:.0%} and {changed[1].b:.0%} of the way to a win"


def _verdict(topic: str, changed: Sequence[Change], under: Evidence) -> str:
    """Empty if it is within luck."""
    signs = {change.sign for change in changed} - {0}
    if not signs:
        return ""
    if topic == "fairness":
        even = 1 / len(under.main.trial.players)
        return f"{'B' if abs(changed[0].b - even) < abs(changed[0].a - even) else 'A'} is fairer"
    if len(signs) > 1:
        return "each is closer in one way"
    more = "B" if signs == {1} else "A"
    return {
        "length": f"{more} is longer",
        "skill": f"skill counts for more in {more}",
        "closeness": f"{more} is closer",
    }[topic]


def by_level(own: tuple[Evidence, Evidence], other: tuple[Evidence, Evidence]) -> str:
    """The other level has fewer games, so a verdict changes only if they rule out the gap found at this one."""
    changed = []
    for topic in ("fairness", "length", "closeness"):
        here, there = ([MEASURES[name](*sets) for name in _TOPICS[topic]] for sets in (own, other))
        is_ruled_out = any(not two.low <= one.b - one.a <= two.high for one, two in zip(here, there, strict=True))
        verdict = _verdict(topic, there, other[0])
        if is_ruled_out and verdict != _verdict(topic, here, own[0]):
            changed.append(f"{topic} ({verdict or 'within luck'})")
    games = f"With {other[0].main.trial.players[0]} players, in {other[0].main.games:,} games a side,"
    if changed:
        return f"{games} the verdict changes for {listing(changed, 'and')}, so it depends on who plays."
    return f"{games} no verdict on fairness, length or closeness changes by more than luck."


def unused_rules(a: Evidence, b: Evidence) -> Iterator[str]:
    first, second = a.main.trial.rules, b.main.trial.rules
    for rule in (rule for rule in first if first[rule] != second[rule]):
        if unused := _unused(rule, a, b):
            yield f"These players {unused}, so this says little about {rule}={first[rule]} against {second[rule]}."


def _unused(rule: str, *sets: Evidence) -> str | None:
    """What the players do not do, if the rule needs it to make a difference."""
    if not (use := GAMES[sets[0].main.trial.game].uses.get(rule)):
        return None
    share = max(each.main.games_with[use.event] / each.main.games for each in sets)
    return None if share >= _HARDLY_EVER else f"{'hardly ever' if share else 'never'} {use.deed}"


def variety(a: Evidence, b: Evidence) -> str:
    share = a.main.trial.variety
    counts = f"{a.main.distinct:,} of A's {a.main.games:,} games are distinct, "
    counts += f"and {b.main.distinct:,} of B's {b.main.games:,}."
    return f"{share:.0%} of moves are random. {counts}" if share else counts


def changes(a: Tally, b: Tally) -> Json:
    """B's figure less A's, with its interval, for each bar of the charts."""

    def shown(change: Change) -> list[float]:
        return [round(each, 4) for each in (change.b - change.a, change.low, change.high)]

    def won(seat: int | None) -> list[float]:
        return shown(of_shares((a.winners[seat], a.games), (b.winners[seat], b.games)))

    return {
        "wins": [won(seat) for seat in range(len(a.trial.players))],
        "draws": won(None),
        "turns_mean": shown(of_means(a.lengths, b.lengths)),
        "events": {name: shown(of_means(a.events[name], b.events[name])) for name in a.events},
        "openings": {
            name: shown(of_shares((a.opened_and_won[name], a.opened[name]), (b.opened_and_won[name], b.opened[name])))
            for name in a.opened.keys() & b.opened.keys()
        },
    }


def ranking(sets: Sequence[Evidence]) -> list[Json]:
    """The fairest first. Each is held against the first set, which has the default rules."""
    default, even, rows = sets[0], 1 / len(sets[0].main.trial.players), []
    for each in sets:
        rules = {
            rule: value for rule, value in each.main.trial.rules.items() if value != default.main.trial.rules[rule]
        }
        found = {name: measure(default, each) for name, measure in MEASURES.items()}
        measures = {name: change._asdict() | {"real": bool(change.sign)} for name, change in found.items()}
        unused = next((_unused(rule, default, each) for rule in rules), None)
        rows.append((abs(found["first_player"].b - even), {"rules": rules, "measures": measures, "unused": unused}))
    return [row for _, row in sorted(rows, key=lambda row: row[0])]
