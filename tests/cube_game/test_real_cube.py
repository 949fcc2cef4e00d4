"""The lesson, the computer and a rematch under the real referee, which is shown simulated readings."""

from itertools import count

from companion.cube.facelets import COLOURS, NET_TOP, UNMARKED, with_facelet
from companion.live.session import Session
from companion.referee import Faulted
from companion.rules.cube import Position, legal_moves, play
from companion.table.cube import computer, lesson, planned
from companion.table.cube.setup import lesson_request
from tests.cube_game.stand_ins import SHORT_GAME, frame
from tests.support.simulation import Eye

FRAMES_A_SECOND = 10


class Hands:
    """Show a game's referee a cube, a face at a time."""

    def __init__(self, tables, game):
        self.session, self._eye, self._ticks = Session(tables, game.id), Eye(noise=0.3), count()

    def show(self, colours, marks, faces=COLOURS):
        events = []
        for face in faces:
            self._eye.regrip()
            for tick in range(FRAMES_A_SECOND + 3):
                seconds = next(self._ticks) / FRAMES_A_SECOND
                seen = [self._eye.look_at(colours, marks, (face, NET_TOP[face]), seconds)] if tick >= 3 else []
                self.session.catch_up()
                events += [call.event for call in self.session.see(frame(), seen, seconds)]
        return events

    def make(self, move):
        before = self.session.game.state.position
        after = play(before, move).after
        placed = self.show(before.colours, with_facelet(before.marks, move.facelet, before.player), move.face)
        return placed + self.show(after.colours, after.marks)


def opened(tables, request):
    hands = Hands(tables, tables.create("cube", request))
    hands.show(Position().colours, UNMARKED)
    return hands


def test_the_referee_follows_the_lesson_to_its_last_card(tables):
    hands = opened(tables, lesson_request("camera"))
    for _ in range(lesson.CARDS - 1):
        hands.make(planned(hands.session.game))
    assert lesson.card(hands.session.game.state).number == lesson.CARDS
    assert {entry.type for entry in hands.session.game.entries} == {"action"}


def test_a_move_other_than_the_computers_is_a_fault(tables):
    hands = opened(tables, {"mode": "camera", "computer": {"player": "X", "level": "easy", "seed": 1}})
    game = computer.take_turn(tables, hands.session.game)
    another = next(move for move in legal_moves(game.state.position) if move.face != planned(game).face)
    faults = [event.kind for event in hands.make(another) if isinstance(event, Faulted)]
    assert (faults[:1], hands.session.game.state.position.turns) == (["wrong-move"], 0)


def test_the_last_games_markers_are_no_fault_in_the_rematch(tables, camera_game):
    game = tables.act(camera_game.id, 0, {"type": "open", "colours": Position().colours})
    for move in SHORT_GAME:
        game = tables.act(game.id, game.revision, {"type": "move", "move": move})
    left, hands = game.state.position, Hands(tables, tables.rematch(game.id))
    hands.show(left.colours, left.marks, COLOURS * 2)
    hands.show(left.colours, UNMARKED)
    first = legal_moves(Position())[0]
    hands.make(first)
    rematch = hands.session.game
    assert rematch.state.position == play(Position(colours=left.colours), first).after
    assert {entry.type for entry in rematch.entries} == {"action"}
