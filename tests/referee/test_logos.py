"""Stickers on the white centre, where the reader cannot tell one from a logo, on simulated readings."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from calibration.centres import WHITE, BareCentre, Hints, markedness
from calibration.likeness import Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.rings import Rings
from companion.cube.facelets import COLOURS, SOLVED, UNMARKED
from companion.referee import Faulted, Opened, cubes
from companion.referee.appearance.kinship import Kinship
from companion.referee.appearance.views import Appearance, View
from companion.referee.model.hypotheses import Settled
from companion.referee.observing.moments import Moment, Observer
from companion.referee.policy.doubts import Doubt
from companion.referee.poses import MIRRORED, POSES
from companion.rules.cube import Position
from companion.scan.looks import glances
from tests.cube_game.stand_ins import SHORT_GAME, turns_of
from tests.referee.test_stickers import opened, played, ruled
from tests.support.hands import CORNER, Hands, kinds, requests, said
from tests.support.simulation import DOTS, Eye
from vision.readings import DARKEST

LOGO, WITH_STICKER = np.array([0.5, 0.4, 0.6, 0.8, 0.8, 0.9]), np.array([0.2, 0.2, 0.3, 0.7, 0.7, 0.8])


class Measuring(Eye):
    """Gives the white centre the same opinion and form whatever is on it. Only its rings tell."""

    def __init__(self):
        super().__init__(1, dots=True, noise=0.3)
        self.bare, self.form, self.logo = 0.99, 12 * np.eye(8)[0], LOGO

    def read(self, colours, marks, seconds=0.0, hidden=()):
        face = super().read(colours, marks, seconds, hidden)
        if colours[4] != "W":
            face.forms[4] = 12 * np.eye(8)[6 + (marks[4] != ".")]
            return replace(face, rings=np.ones(6) if marks[4] == "." else WITH_STICKER)
        face.marks[4], face.forms[4] = (self.bare, 0, 0, 1 - self.bare), self.form
        return replace(face, rings=(self.logo if marks[4] == "." else WITH_STICKER) + self.rng.normal(0, 0.005, 6))


@pytest.fixture
def hands():
    hands = Hands(SOLVED, eye=Measuring())
    hands.show(COLOURS)
    return hands


def test_a_sticker_on_a_logo_is_seen_by_the_colours_that_it_changes(hands):
    turns = played(hands, [*SHORT_GAME[:8], "W5"])
    hands.show("WW")
    assert ruled(hands) == [turn.after for turn in turns]


def test_a_logo_is_no_move_when_the_lamp_makes_the_namer_miss_the_white_around_it(hands):
    read = hands.eye.read

    def warmly(colours, *rest):
        face = read(colours, *rest)
        if colours[4] != "W":
            return face
        face.marks[4] = 0.01, 0, 0, 0.99
        return replace(face, logo=0.98)

    turns = played(hands, SHORT_GAME[:8])
    hands.eye.read, hands.eye.logo = warmly, LOGO - 0.06
    hands.wait(4)
    hands.twist_in_view("", "W", rest=6, tilt=CORNER)
    assert ruled(hands) == [turn.after for turn in turns] and Faulted not in kinds(hands.heard)


def test_a_change_in_a_logo_that_does_not_last_leaves_no_doubt(hands):
    played(hands, SHORT_GAME[:8])
    hands.show("W", 1.2)
    hands.eye.logo = WITH_STICKER
    hands.show("W", 1.5)
    doubted = hands.referee._account.odds.of(lambda each: each.cube[4] % 3)
    hands.eye.logo = LOGO
    hands.show("W", 1.5)
    assert doubted > 0.3 and hands.referee._account.odds.of(lambda each: each.cube[4] % 3) < 0.1


def test_a_logo_that_the_reader_comes_to_doubt_is_no_move(hands):
    turns = played(hands, SHORT_GAME[:8])
    hands.eye.bare, hands.eye.form = 0.25, np.array([8.0, 9, 0, 0, 0, 0, 0, 0])
    hands.show("WWW", 3)
    assert ruled(hands) == [turn.after for turn in turns]


@pytest.mark.parametrize(("squareness", "has_changed"), [(0.9, True), (0.3, False)], ids=["square on", "at a slant"])
def test_a_logo_that_strays_a_little_has_changed_only_if_it_is_seen_square_on(squareness, has_changed):
    logo = replace(BareCentre(1, markedness(0.9), np.eye(6)[0], rings=Rings(LOGO)), looks=5, spread=0.04)
    strayed, marked = (
        BareCentre(1, markedness(0.8), np.eye(6)[0], rings=Rings(rings)) for rings in (LOGO + 0.1, LOGO - 0.35)
    )
    hints = Hints(at_first_sight=1, colour_fit=0, may_pass_for_logo=True, squareness=squareness)
    assert (logo.odds_of_sticker(strayed, hints, is_plain=False) > 1) == has_changed
    assert logo.odds_of_sticker(marked, hints, is_plain=False) > 1


@pytest.mark.parametrize(("covered", "has_changed"), [(0.0, True), (0.35, False)], ids=["clear", "under a finger"])
def test_a_logo_that_has_darkened_has_changed_only_if_no_finger_is_on_it(covered, has_changed):
    logo = replace(BareCentre(5, markedness(0.9), np.eye(6)[0], rings=Rings(LOGO)), spread=0.04)
    darker = BareCentre(1, markedness(0.9), np.eye(6)[0], rings=Rings(LOGO - 0.25))
    hints = Hints(at_first_sight=1, colour_fit=0, may_pass_for_logo=True, squareness=0.9, covered=covered)
    assert (logo.odds_of_sticker(darker, hints, is_plain=False) > 1) == has_changed


@pytest.mark.parametrize(
    ("tint", "shadow", "rings", "has_changed"),
    [(0.7, 1, LOGO, False), (1, 0.7, LOGO, False), (1, 1, WITH_STICKER, True)],
    ids=["measured through the logo", "in a shadow", "with a sticker"],
)
def test_a_logo_is_known_again_though_its_cell_seems_darker(tint, shadow, rings, has_changed):
    face = replace(Eye(1, noise=0).read("W" * 9, "." * 9), rings=LOGO)
    calibration, colours = Calibration().with_bare_centre(*glances([face]), WHITE), face.colours.copy()
    colours[4] *= tint * shadow
    rings = rings * np.tile((face.colours[4] + DARKEST) / (tint * face.colours[4] + DARKEST), 2)
    (later,) = glances([replace(face, colours=colours, rings=rings)])
    assert calibration.has_other_print(later, WHITE) == has_changed


def test_a_logo_whose_rings_have_changed_a_little_tells_nothing_against_a_sticker(hands):
    played(hands, SHORT_GAME[:8])
    hands.eye.logo = LOGO - 0.045
    hands.wait(7)
    hands.show("W")
    assert hands.referee._account.odds.sightings[0].markedness(WHITE)[4] == pytest.approx(0)


def test_a_logo_that_is_the_last_face_shown_of_a_scrambled_cube_is_known_bare():
    hands = Hands(eye=Measuring())
    assert kinds(hands.show("RGYOB")) == [Opened]
    assert WHITE not in hands.referee.calibration.centres.known
    hands.show("W")
    assert hands.referee.calibration.centres.knows_logo


def test_a_logo_that_is_as_it_was_tells_most_against_a_sticker_of_another_colour(hands):
    hands.eye.shades["O"] = LOGO[:3]
    played(hands, SHORT_GAME[:8])
    hands.wait(7)
    hands.show("W")
    bare, black, of_its_colour = hands.referee._account.odds.sightings[0].marks[4]
    assert 2 * black < of_its_colour < bare


def test_a_logo_is_learned_though_a_marker_may_have_gone_on_beside_it():
    appearance = Appearance(Calibration())
    (look,) = glances([Measuring().read("W" * 9, "." * 9)])
    view = appearance.judge(Moment(1.0, looks=[replace(look, end=1.0)]))
    poses = 1.0 * (view.current[0].facelets[:, 4] == cubes.WHITE_CENTRE) * ~MIRRORED
    appearance.learn(view.current, cubes.pack(SOLVED, UNMARKED), poses / poses.sum(), np.zeros(54), np.arange(54) == 4)
    assert appearance.calibration.centres.knows_logo


def test_a_sticker_never_becomes_part_of_the_logo():
    logo, marked = (BareCentre(1, markedness(0.99), np.eye(6)[0], rings=Rings(rings)) for rings in (LOGO, WITH_STICKER))
    for _ in range(5):
        logo = logo.joined(marked)
    assert np.array_equal(logo.rings.own, LOGO)


def test_a_logo_that_was_first_seen_during_play_may_be_a_picture_until_it_is_known_bare():
    sure = BareCentre(1, markedness(0.9), np.eye(6)[0], rings=Rings(LOGO))
    guessed = replace(sure, is_guessed=True)
    assert guessed.joined(guessed).may_be_a_marker
    assert not guessed.joined(sure).may_be_a_marker


def test_a_logo_that_was_only_guessed_to_be_bare_is_not_forgotten_when_a_sticker_changes_it():
    hands = Hands(SOLVED, eye=Measuring())
    hands.show("GRBW", 1.5)
    assert hands.referee.calibration.centres.known[WHITE].is_guessed
    hands.wait(3)
    first = hands.play("W5")
    hands.show("WWW", 2)
    turns = [first, *played(hands, ["W3", "R2", "R4"])]
    hands.show("WR")
    assert np.allclose(hands.referee.calibration.centres.known[WHITE].rings.own, LOGO, atol=0.02)
    assert ruled(hands) == [turn.after for turn in turns]


@pytest.mark.parametrize("thought", [1, 60])
def test_the_page_asks_for_the_bare_logo_until_it_has_been_seen_and_nothing_is_said_aloud(thought):
    hands = Hands(SOLVED, eye=Measuring())
    hands.show("G", thought)
    assert hands.referee.status().tip == "To begin on the white centre, show it to me bare first."
    hands.show("W", 2)
    assert not hands.referee.status().tip and not requests(hands.heard)


def test_one_look_at_a_plain_centre_never_hides_a_sticker_that_is_plain_to_see():
    bare, marked = (BareCentre(1, markedness(chance), np.eye(6)[3]) for chance in (0.98, 0.01))
    assert (
        bare.odds_of_sticker(
            marked, Hints(at_first_sight=100, colour_fit=0, may_pass_for_logo=True, squareness=1), is_plain=True
        )
        > 5
    )


@pytest.mark.parametrize(
    ("form", "has_changed"),
    [(12 * np.eye(8)[0], False), (12 * np.eye(8)[1], True), (-12 * np.eye(8)[0], True)],
    ids=["less sure, as in a blur", "another", "the opposite"],
)
def test_a_plain_centre_has_changed_only_if_its_form_points_another_way(form, has_changed):
    bare = BareCentre(20, markedness(0.99), np.eye(6)[2], 30 * np.eye(8)[0])
    hints = Hints(at_first_sight=0.1, colour_fit=4, may_pass_for_logo=False, squareness=0.6)
    now = replace(bare, markedness=markedness(0.9), form=form)
    assert (bare.odds_of_sticker(now, hints, is_plain=True) > 1) == has_changed


@pytest.mark.parametrize(("bare", "is_owned"), [(0.02, True), (0.9, False)], ids=["plain", "given away by the change"])
def test_whose_a_sticker_on_a_centre_is_counts_only_as_far_as_the_reader_has_seen_it(bare, is_owned):
    eye, forms = Measuring(), 8 * np.eye(8)
    kinds = {player: Likeness(8, form=forms[k], colour=DOTS["X"]) for player, k in (("X", 7), ("O", 1))}
    calibration = Calibration(markers=Markers(kinds)).with_bare_centre(*glances([eye.read("R" * 9, "." * 9)]), 1)
    face = eye.read("R" * 9, "....X....")
    face.marks[4] = bare, 0, 0, 1 - bare
    empty, x, o = calibration.marks(*glances([face]))[4]
    assert x > empty and (x > 10 * o) == is_owned


@pytest.mark.parametrize(("mirrored", "learned"), [(0.05, set()), (1e-5, {WHITE})])
def test_a_face_that_reads_as_yellow_is_learned_as_white_only_once_a_mirror_is_ruled_out(mirrored, learned):
    eye, observer, appearance = Eye(1, noise=0.1), Observer(), Appearance(Calibration())
    for seconds in np.arange(0, 1, 0.2):
        view = appearance.judge(observer.see([eye.read("Y" * 9, "." * 9)], seconds))
    centres = view.current[0].facelets[:, 4] // 9
    chances = (1 - mirrored) * np.eye(POSES)[(centres == WHITE).argmax()]
    chances[(MIRRORED & (centres == COLOURS.index("Y"))).argmax()] = mirrored
    appearance.learn(view.current, cubes.pack(SOLVED, UNMARKED), chances, np.zeros(54), np.ones(54, bool))
    assert set(appearance.calibration.centres.known) == learned


class Printed(Eye):
    """Takes whatever is on the white centre for a logo, and measures its form, as the reader does with many a dot."""

    def __init__(self, logo=3):
        super().__init__(1, dots=True, noise=0.3)
        self.logo = logo  # its form; a dot's is 0

    def read(self, colours, marks, seconds=0.0, hidden=()):
        face = super().read(colours, marks, seconds, hidden)
        face.forms[:] = [8 * np.eye(8)[7 * (mark == ".")] for mark in marks]
        if colours[4] == "W":
            face.marks[4] = 0.98, 0, 0, 0.02
            face.forms[4] = 8 * np.eye(8)[self.logo * (marks[4] == ".")]
            face.dots[4] = face.dots[4] if marks[4] != "." else (0.1, 0.6, 0.1)
        return face


@pytest.mark.parametrize("moves", ["W5 W3 R2 R4 R5", "W3 R2 R4 R5"], ids=["a sticker", "the logo"])
def test_a_print_that_was_never_seen_bare_is_known_by_whether_it_is_like_the_stickers(moves):
    hands = Hands(SOLVED, eye=Printed())
    hands.show("GR", 2)
    turns = played(hands, moves.split())
    hands.show("WR")
    assert ruled(hands) == [turn.after for turn in turns]


def test_a_logo_that_looks_otherwise_before_play_makes_no_move_and_no_fault(hands):
    hands.eye.logo = WITH_STICKER
    hands.show("WWWW", 3)
    turns = played(hands, SHORT_GAME[:2])
    assert ruled(hands) == [turn.after for turn in turns]


class Emblazoned(Eye):
    """A logo so large that no white shows around it, and that the reader takes for a sticker."""

    def read(self, colours, marks, seconds=0.0, hidden=()):
        face = super().read(colours, marks, seconds, hidden)
        face.forms[:] = 8 * np.eye(8)[7]
        if colours[4] == "W":
            face.marks[4], face.forms[4], face.dots[4] = (0, 0, 0, 1), 8 * np.eye(8)[3], (0.1, 0.6, 0.1)
            face.names[4], face.clarity[4] = 1 / 6, 0
        return face


def test_a_logo_that_hides_the_white_under_it_is_no_fault_when_it_first_shows():
    hands = Hands(SOLVED, eye=Emblazoned(1, noise=0.3))
    hands.show("GR", 2)
    turns = played(hands, ["O9"])
    hands.show("WW", 3)
    turns += played(hands, ["G7", "O2"])
    assert Faulted not in kinds(hands.heard) and ruled(hands) == [turn.after for turn in turns]


@pytest.mark.parametrize(
    ("colour", "is_disputed"),
    [(DOTS["X"], False), (0.8 * LOGO[:3] + 0.2 * DOTS["X"], False), ((0.1, 0.9, 0.9), True)],
    ids=["X's", "a little of X's", "other"],
)
def test_a_logo_that_has_changed_has_a_players_sticker_only_if_it_shows_their_colour(colour, is_disputed):
    eye, stickers = Measuring(), np.arange(9)
    (bare,) = glances([eye.read("W" * 9, "." * 9)])
    face = eye.read("W" * 9, "X.X.X...O")
    face.dots[4] = colour
    (changed,) = glances([replace(face, rings=np.tile(colour, 2))])
    kinship = Kinship([(changed, stickers)] * 3 + [(bare, stickers)] * 5, Calibration().with_bare_centre(bare, WHITE))
    marks = np.array([".XO".index(mark) for mark in "X.X.X...O".ljust(54, ".")])
    assert (kinship.fit(marks) < -10) == is_disputed


def test_a_doubt_that_the_face_does_not_settle_is_put_to_the_players_and_one_tap_ends_it():
    hands = opened(dots="WW")
    played(hands, SHORT_GAME[:8])
    centre, _, _ = played(hands, ["W5", "W2", "W1"])
    heard = hands.show("W", 2) + hands.show("R", 10)
    assert "I cannot make out turn 9. Show me white, or tap that move on the screen." in requests(heard)
    hands.referee.follow(centre.after)
    hands.show("RWB", 2)
    assert hands.referee.position == hands.position and Faulted not in kinds(hands.heard)


def test_a_centre_that_is_tapped_as_it_is_played_is_followed_by_no_other_turn():
    hands = opened(dots="WB")
    hands.referee.follow(hands.play("W5").after)
    assert said(hands.show("OWB", 2)) == [] and hands.referee.position == hands.position


def test_a_doubt_is_not_overruled_in_a_moment_when_its_rival_dips():
    game, doubt = Settled.at(Position(), tuple(turns_of(SHORT_GAME[:8]))), Doubt()

    def odds(turns, seconds, chance):
        view = View(Moment(seconds))
        return SimpleNamespace(best=game.before(8 - turns), view=view, placed=[], of=lambda claim: chance)

    doubt.lasts(odds(2, 10, 0.7), game.before(7), "W")
    doubt.lasts(odds(8, 40, 0.7), game.before(7), "W")
    assert doubt.turns(odds(8, 41, 0.92)) < doubt.turns(odds(8, 47, 0.92))
