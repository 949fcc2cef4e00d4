"""From the referee's events to the log, and from the players' overrides back to the referee."""

from types import SimpleNamespace

import numpy as np
import pytest

from calibration.likeness import Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import Palette
from companion.cube.facelets import COLOURS, SOLVED
from companion.live.session import Session
from companion.referee import Asked, Faulted, Found, Lost, Opened, Repaired, Ruled, Step, Withdrawn
from companion.rules.cube import Position
from companion.store import Store
from companion.table import Tables
from companion.table.cube.entries import Rescan
from companion.table.cube.history import history
from tests.cube_game.stand_ins import OUTLINE, SHORT_GAME, frame, turns_of
from tests.support.hands import SCRAMBLED, Hands, kinds

TURNS = turns_of(SHORT_GAME)
FAULT = Faulted("wrong-face", "That is the wrong face.", (Step("remove", "Take it off.", None, 0, "O"),), OUTLINE)


@pytest.fixture
def session(tables, camera_game, referee):
    return Session(tables, camera_game.id, None, referee)


@pytest.fixture
def say(session, referee):
    def say(*events):
        referee.say(*events)
        return session.see(frame(), [], 0.0)

    return say


def test_each_event_is_on_the_disk_when_the_session_returns_it(say, session, data_folder):
    events = [Opened(SOLVED), Ruled(TURNS[0], OUTLINE), FAULT, Asked("Show me blue."), Repaired(), Withdrawn(1)]
    assert [call.event for call in say(*events)] == events
    with Store(data_folder) as store:
        items = history(Tables(store).game(session.game.id))
    assert [item.type for item in items] == ["open", "move", "fault", "repaired", "withdrawn"]
    assert not any(item.is_override for item in items)
    assert items[2].spoken == "That is the wrong face. Take it off."
    assert items[-1].after.position.turns == 0


def test_a_tapped_move_is_never_given_to_the_referee_as_one_that_it_may_withdraw(tables, session, referee, say):
    say(Opened(SOLVED), Ruled(TURNS[0], OUTLINE))
    session.catch_up()
    assert referee.told == ["new"]

    game = tables.act(session.game.id, 2, {"type": "move", "move": SHORT_GAME[1]})
    session.catch_up()
    tables.undo(game.id, game.revision)
    tables.note(game.id, Rescan())
    session.catch_up()
    assert referee.told[1:] == [("follow", TURNS[1].after, None), ("follow", TURNS[0].after, TURNS[0]), "rescan"]


@pytest.mark.parametrize("tapped", [False, True])
def test_a_ruling_that_the_cube_contradicts_is_withdrawn_after_a_restart_but_a_tapped_move_is_not(
    tables, camera_game, tapped
):
    hands = Hands(watcher=SimpleNamespace(see=lambda faces, now: [c.event for c in live.see(frame(), faces, now)]))
    live = Session(tables, camera_game.id)
    hands.show(COLOURS)
    if tapped:
        tables.act(camera_game.id, 1, {"type": "move", "move": "G5"})
    else:
        hands.play_in_view("G5")
    live = Session(tables, camera_game.id)
    hands.position = Position(colours=SCRAMBLED)
    hands.play("G2")
    heard = [kind for kind in kinds(hands.show(COLOURS * 2, 2)) if kind not in (Lost, Found)]
    assert heard == ([Faulted] if tapped else [Withdrawn, Ruled])


def test_what_was_learned_of_the_cube_comes_back_after_a_restart(tables, session, referee, say):
    star = Likeness(5, form=np.arange(8.0), colour=np.array([0.1, 0.2, 0.3]), faintness=np.arange(6.0), hiding=0.5)
    referee.calibration = Calibration(Palette(np.eye(6, 3)), Markers().with_kind("X", star))
    say(Opened(SOLVED, {"O": "purple"}))
    referee.calibration = None
    Session(tables, session.game.id, None, referee)
    known = referee.calibration
    assert (known.palette.colours.tolist(), known.scheme) == (np.eye(6, 3).tolist(), {"O": "purple"})
    np.testing.assert_equal(vars(known.markers.kinds["X"]), vars(star))


def test_a_fault_that_races_a_tap_is_dropped(tables, session, say):
    say(Opened(SOLVED))
    game = tables.act(session.game.id, 1, {"type": "move", "move": "G5"})
    assert say(FAULT) == []
    assert tables.game(game.id).revision == 2


def test_a_ruling_that_races_a_tap_is_dropped(tables, session, referee, say):
    say(Opened(SOLVED))
    game = tables.act(session.game.id, 1, {"type": "move", "move": "G5"})
    assert say(Ruled(TURNS[0], OUTLINE)) == []
    assert tables.game(game.id).revision == 2
    assert referee.told[-1] == ("follow", game.state.position, None)


def test_a_rescan_that_races_a_ruling_is_not_lost(tables, session, referee, say):
    say(Opened(SOLVED))
    tables.note(session.game.id, Rescan())
    say(Ruled(TURNS[0], OUTLINE))
    session.catch_up()
    assert referee.told == ["new", "rescan"]


def test_undoing_the_opening_starts_the_referee_afresh(tables, session, say):
    say(Opened(SOLVED))
    tables.undo(session.game.id, 1)
    session.catch_up()
    assert session.status.phase == "opening"


def test_colours_that_are_made_out_after_the_opening_are_logged_with_the_next_turn(session, referee, say):
    say(Opened(SOLVED), Ruled(TURNS[0], OUTLINE))
    referee.calibration = Calibration(scheme={"O": "purple"})
    say(Ruled(TURNS[1], OUTLINE), Ruled(TURNS[2], OUTLINE))
    assert [step.what.scheme for step in session.game.steps] == [None, None, {"O": "purple"}, None]
    assert session.game.state.scheme == {"O": "purple"}
