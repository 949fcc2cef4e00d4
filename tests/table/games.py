"""Seeded games of both kinds, with all that a log can hold."""

from contextlib import suppress
from functools import partial

from companion.cube.facelets import COLOURS, SOLVED
from companion.cube.twists import TWISTS, twisted
from companion.errors import Refusal
from companion.rules.cube import legal_moves
from companion.rules.cube.house import HOUSE_RULES
from companion.table import TABLE, Viewer
from companion.table.board.entries import UndoAsked
from companion.table.cube import REFEREE
from companion.table.cube.entries import Fault, Hinted, Plan, Repair, Rescan
from companion.table.entries import Undo
from tests.board.players import random_correction, random_game, random_request

PICTURE = b"\xff\xd8 evidence"
LEARNED = {"colours": [[0.25, 0.5, 1e-07]], "dots": None}
NOTES = (Rescan(), Repair(), Fault("wrong-face", "Wrong face.", ("Take it off.",)))


def cube_game(tables, chance, names=("Zoë", "Ben")):
    """Under any rules and from any opening: rulings, taps, accepted cubes, undos and notes."""
    rules = {name: chance.choice(values) for name, values in HOUSE_RULES.items()}
    computer = chance.choice([None, {"player": "O", "level": "easy", "seed": 7}])
    game = tables.create("cube", {"players": names[:2], "rules": rules, "mode": "camera", "computer": computer})
    opening = {"colours": twisted(SOLVED, chance.choices(TWISTS, k=chance.choice([0, 9]))), "learned": LEARNED}
    opening["scheme"] = chance.choice([{}, {"O": "purple"}])
    late = {"type": "accept", "marks": "XO" * 3 + "." * 48, "player": chance.choice("XO"), "won": {"R": "O", "G": "X"}}
    game = tables.act(game.id, 0, chance.choice([{"type": "open"}, late]) | opening, REFEREE)
    for _ in range(chance.randrange(30)):
        position, luck = game.state.position, chance.random()
        if luck < 0.1 and len(game.steps) > 1:
            game = tables.undo(game.id, game.revision, why=chance.choice([None, Undo("referee")]))
        elif luck < 0.15 and game.undone:
            game = tables.redo(game.id, game.revision)
        elif luck < 0.22:
            game = tables.note(game.id, chance.choice(NOTES), chance.choice([None, PICTURE]))
        elif position.result:
            break
        elif luck < 0.27:
            advice = chance.choice([Plan, partial(Hinted, reason="It is safe.")])
            game = tables.note(game.id, advice(str(chance.choice(legal_moves(position)))))
        elif luck < 0.35:
            twist = chance.choice(TWISTS)
            cube = {"colours": twist.apply(position.colours), "marks": twist.apply(position.marks)}
            going_on = {"player": chance.choice("XO"), "face": chance.choice([None, *COLOURS])}
            won = chance.choice([{}, {"won": {}}, {"won": dict(position.won)}])
            game = tables.act(game.id, game.revision, {"type": "accept", **cube, **going_on, **won})
        else:
            move = {"type": "move", "move": str(chance.choice(legal_moves(position))), "retraced": luck < 0.45}
            game = tables.act(game.id, game.revision, move, *([REFEREE, PICTURE] if luck < 0.8 else []))
    return game


def board_game(tables, chance, names=("Zoë", "Ben", "Dev Rao"), cards="real", taps=25):
    """Moves from the table and from phones, corrections and undos. It stops early at a win."""
    request = random_game(chance, cards, names) | {"spaces": {"1": "Old Kent Road"}}
    if cards == "dealt":
        request["players"][-1]["computer"] = "easy"
    game = tables.create("board", request)
    for _ in range(taps):
        luck = chance.random()
        if game.summary.result:
            break
        if luck < 0.1 and game.steps:
            if cards == "dealt":
                game = tables.note(game.id, UndoAsked(0))
            game = tables.undo(game.id, game.revision)
        elif luck < 0.2:
            with suppress(Refusal):
                game = tables.act(game.id, game.revision, random_correction(game.state, chance))
        else:
            viewer = Viewer(game.state.position.chooser) if cards == "dealt" else TABLE
            game = tables.act(game.id, game.revision, random_request(game.state, chance), viewer)
    return game
