"""What the review says of a turn is true, and names a cell as any picture shows it."""

from companion.cube.facelets import COLOUR_NAMES, VIEWS, face_of
from companion.cube.validity import PIECE_OF
from companion.engine.cube.advice import advise
from companion.rules.cube import Move, legal_moves, play
from companion.rules.cube.wording import cell_name
from companion.table.cube import analysis, words
from tests.cube_game.stand_ins import tapped_game
from tests.engine.positions import LOST_GAME, easy_game, turns_of

BOTH_GIVE_A_FACE = "O7/G W6 W8 W1/R B1/O W2 W6 W1/R B6 B7 R9 B5 B1 R3 R5 O9/G Y3/R"


def said(tables, position, move):
    return analysis.explained(tapped_game(tables, []).state, position, play(position, move))


def test_a_face_that_the_better_move_gives_too_is_not_the_reason():
    turn = turns_of(BOTH_GIVE_A_FACE)[11]
    advice = advise(turn.before, turn.move)
    assert (advice.mistake, advice.reply) == ("lost-ground", None)


def test_a_win_in_one_that_is_missed_or_allowed_is_always_named(tables, monkeypatch):
    monkeypatch.setattr(analysis, "study", lambda function, position, move, _: function(position, move, 1000))
    labels = set()
    for before in (turn.before for turn in (*easy_game(1)[-2:], *easy_game(3)[-2:])):
        afters = {move: play(before, move).after for move in legal_moves(before)}
        could_win = before.player in {after.result for after in afters.values()}
        for move, after in afters.items():
            verdict = said(tables, before, move)
            if could_win and not after.result:
                assert verdict["text"].endswith("wins at once.")
            if any(play(after, reply).after.result == after.player for reply in legal_moves(after)):
                assert "win at once, with" in verdict["text"]
            labels.add(verdict["label"])
    assert "Missed a win in one" in labels
    assert said(tables, turns_of(LOST_GAME)[15].before, Move.parse("Y3"))["label"] == "Allowed a win in one"


def test_a_cell_is_named_as_the_net_draws_it_or_by_its_neighbours():
    for move in (Move(face, cell, top) for face, top in VIEWS for cell in range(1, 10)):
        name = words.cell(move).partition(" (")[0]
        beside = [COLOUR_NAMES[face_of(each)] for each in PIECE_OF.get(move.facelet, ())]
        is_as_drawn = name.startswith(f"the {cell_name(move.facelet % 9 + 1)} of")
        assert is_as_drawn or (name.split()[1] in ("corner", "edge") and all(each in name for each in beside))
