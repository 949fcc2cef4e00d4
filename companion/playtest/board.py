"""One board game between computer players, with a count of the rules and spaces that came into play."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from zlib import crc32

from companion.engine.board import LEVELS, choose
from companion.engine.board.foresight import landings
from companion.playtest.outcome import Game, Outcome, Seating, Use, lead_changes
from companion.rules.board import Ask, DealtGame, Draw, Pair, Roll, Toll
from companion.rules.board.dealt import Play
from companion.rules.board.position import CORNERS, DIE, HOUSE_RULES, SPACES

_EVENTS = {
    "dealt-pair": "A pair is dealt",
    "ask-hit": "An ask wins a card",
    "ask-missed": "An ask misses",
    "draw-on-miss": "A card is drawn after a miss",
    "draw-on-space": "A card is drawn on a “?”",
    "toll": "A toll is taken",
    "several-opponents": "There are several opponents to ask",
    "empty-hand": "A player begins a turn with no cards",
    "empty-pile": "A turn begins with the pile empty",
    "short-split": "The helpers use less than the roll",
    "unheld-rank": "A player with cards asks for another rank",
    "pair-elsewhere": "A pair is made away from the main piece",
}
_USES = {
    "house": Use("pair-elsewhere", "make a pair away from their main piece"),
    "split": Use("short-split", "use less than the roll"),
    "ask": Use("unheld-rank", "ask for a rank that they lack while they hold any"),
}
_OPENINGS = {str(die): f"A roll of {die}" for die in DIE}
_SPACE_MEASURES = {"cards": "Cards gained", "houses": "Houses built", "tolls": "Tolls paid", "landings": "Landings"}


def _play(seating: Seating, chance: Random, whims: Random) -> Outcome:
    seats = [(f"Player {number}", corner) for number, corner in enumerate(corners(len(seating.players), chance), 1)]
    # The dice are thrown apart from the cards, so that a toll does not change the later rolls.
    dice, seed = Random(chance.getrandbits(64)), chance.getrandbits(32)
    game = DealtGame.deal(seats, seating.rules, chance)
    while not game.position.winner:
        seat = game.position.chooser
        die = dice.choice(DIE) if game.position.waiting == "roll" else None
        game = game.after(choose(game.seen_by(seat), seating.level(seat, whims), seed, die), chance)
    winner = game.position.players.index(game.position.winner)
    scores = [
        [len(player.houses) for player in made.after.players] for made in game.plays if isinstance(made.move, Pair)
    ]
    events = Counter(events_of(game.plays)) + Counter(_uses_of(game.plays))
    return Outcome(
        winner,
        game.position.turns,
        events,
        Counter(spaces_of(game.plays)),
        str(next(made.move.die for made in game.plays if isinstance(made.move, Roll))),
        lead_changes(scores[max(events["dealt-pair"] - 1, 0) :]),  # from the end of the deal
        sorted(scores[-1])[-2] / game.position.pairs_to_win,
        crc32(repr([made.move for made in game.plays]).encode()),
    )


def _uses_of(plays: Iterable[Play]) -> Iterator[str]:
    for made in plays:
        before = made.before
        match made.move:
            case Ask(_, hit, rank) if made.cards and before.players[before.mover].hand:
                if len(made.cards.held(before.mover, rank)) == hit:
                    yield "unheld-rank"
            case Pair(seat) if before.players[seat].earner != before.players[seat].pieces[0]:
                yield "pair-elsewhere"


def corners(players: int, chance: Random) -> list[int]:
    """Corners in turn order, as the rules would give them out. Any three corners include two opposite ones."""
    first, *others = chance.sample(CORNERS, players)
    if players == 2:
        return [first, (first + SPACES // 2) % SPACES]
    return [first, *sorted(others, key=lambda corner: (corner - first) % SPACES)]


def events_of(plays: Iterable[Play]) -> Iterator[str]:
    missed = False
    for made in plays:
        before = made.before
        match made.move:
            case Pair() if not before.turns:
                yield "dealt-pair"
            case Roll(die, helpers):
                if not before.players[before.mover].hand:
                    yield "empty-hand"
                if not before.pile:
                    yield "empty-pile"
                if sum(helpers) < die:
                    yield "short-split"
            case Ask(_, hit):
                yield "ask-hit" if hit else "ask-missed"
                if len(before.duties[0].opponents) > 1:
                    yield "several-opponents"
            case Draw():
                yield "draw-on-miss" if missed else "draw-on-space"
            case Toll():
                yield "toll"
        missed = isinstance(made.move, Ask) and not made.move.hit


def spaces_of(plays: Iterable[Play]) -> Iterator[tuple[str, int]]:
    for made in plays:
        match made.move:
            case Roll() as roll:
                yield from (("landings", space) for space in landings(made.before, roll))
            case Ask(hit=True) | Draw():
                yield "cards", made.before.duties[0].space
            case Toll():
                yield "tolls", made.before.duties[0].space
            case Pair(seat):
                yield "houses", made.after.players[seat].houses[-1].space


_SEATS = range(2, len(CORNERS) + 1)
BOARD = Game("The board game", _SEATS, LEVELS, HOUSE_RULES, _play, 0.0, _EVENTS, _USES, _OPENINGS, _SPACE_MEASURES)
