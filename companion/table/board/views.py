"""What browsers are told about a board game. This is the only module that lets a card out."""

from collections import defaultdict
from collections.abc import Sequence

from companion.rules.board import Override, Position
from companion.rules.board.dealt import Play
from companion.rules.board.position import DRAW_SPACES, RANKS
from companion.rules.board.spaces import SPACE_KINDS, SPACE_NAMES
from companion.store import Json
from companion.table.board import die, lesson, take_backs, tracked
from companion.table.board.narration import sentence, taken_back, told, what_awaits, who
from companion.table.board.news import news
from companion.table.board.prompts import prompt
from companion.table.board.state import BoardState, Settings, turns
from companion.table.kind import Viewer
from companion.table.replay import Replay

RECENT_TURNS = 12
MOVES_A_TURN = 60  # in the live log; only a long run of corrections comes near it
_HANDS_OPEN = "That ended the game, so every hand has been open in the review, and may have been seen."


def live(game: Replay[BoardState], viewer: Viewer) -> Json:
    state = game.state
    position, thrown = state.position, die.thrown(game)
    recent, undone = turns(game, position.turns - RECENT_TURNS + 1), taken_back_by_turn(game)
    now = lesson.step(game.setup, len(game.steps))
    return {
        **_constants(state),
        "position": _position(position),
        "hand": state.cards.hands[viewer.seat] if state.cards and viewer.seat is not None else None,
        "prompt": prompt(state, viewer),
        "die": thrown,
        "waivable": [position.names[toll.opponents[0]] for toll in tracked.waivable(state)],
        "may_ask_undo": take_backs.may_ask(game, viewer),
        "undo_request": _undo_request(game),
        "log": [_turn(turn, plays[-MOVES_A_TURN:], undone[turn], state.settings) for turn, plays in recent.items()],
        "awaits": "" if thrown else what_awaits(state),
        "lesson": lesson.card(now) if now and not position.winner else None,
        "late_pairs": [_sites(position, seat) for seat in range(len(position.players))],
        "rewound": bool(game.undone),
        **news(game),
    }


def review(game: Replay[BoardState]) -> Json:
    """Each turn with the position that it left. Dealt hands are shown once the game is over, and the pile never."""
    reviewed, undone = [], taken_back_by_turn(game)
    for turn, plays in turns(game).items():
        position, cards = (plays[-1].after, plays[-1].cards) if plays else (game.opening.position, game.opening.cards)
        reviewed.append(
            {
                **_turn(turn, plays, undone[turn], game.opening.settings),
                "position": _position(position),
                "hands": cards.hands if cards and game.state.position.winner else None,
            }
        )
    return {**_constants(game.opening), "turns": reviewed}


def taken_back_by_turn(game: Replay[BoardState]) -> defaultdict[int, list[str]]:
    """What was seen and then undone. It goes with the last turn while its own has not been played again."""
    texts = defaultdict(list)
    for each in take_backs.lasting(game):
        texts[min(each.subject.after.position.turns, game.state.position.turns)].append(taken_back(each))
    return texts


def _constants(state: BoardState) -> Json:
    settings = state.settings
    return {
        "cards": "dealt" if state.cards else "real",
        "colours": settings.colours,
        "computers": settings.computers,
        "rules": state.position.rules,
        "spaces": [
            {"kind": kind, "name": name, "own": name != usual}
            for kind, name, usual in zip(SPACE_KINDS, settings.space_names, SPACE_NAMES, strict=True)
        ],
        "draw_spaces": DRAW_SPACES,
        "ranks": RANKS,
    }


def _position(position: Position) -> Json:
    players = [
        {
            "name": player.name,
            "pieces": player.pieces,
            "hand": player.hand,
            "houses": [{"space": house.space, "rank": house.rank} for house in player.houses],
            "pairs": [house.rank for house in player.pairs],
        }
        for player in position.players
    ]
    return {
        "players": players,
        "pile": position.pile,
        "mover": None if position.winner else position.mover,
        "chooser": None if position.winner else position.chooser,
        "waiting": position.waiting,
        "winner": position.winner and position.players.index(position.winner),
    }


def _sites(position: Position, seat: int) -> list[int]:
    """Where a pair that is noticed late would build: if it was dealt, and then if it was not and that differs."""
    player = position.players[seat]
    return list(dict.fromkeys([player.corner, position.building_site(seat)])) if player.is_playing else []


def _turn(turn: int, plays: Sequence[Play], undone: list[str], settings: Settings) -> Json:
    moves = [
        {
            "line": made.line,
            "text": sentence(made, settings),
            "override": isinstance(made.move, Override) or bool(made.thrown),
        }
        for made in plays
    ]
    return {"turn": turn, "mover": plays[0].before.mover if turn else None, "moves": moves, "taken_back": undone}


def _undo_request(game: Replay[BoardState]) -> Json | None:
    if not (asked := take_backs.request(game)):
        return None
    text = told(game.state) + (f" {_HANDS_OPEN}" if game.state.position.winner else "")
    return {"seat": asked.seat, "name": who(asked.seat, game.state.position), "text": text}
