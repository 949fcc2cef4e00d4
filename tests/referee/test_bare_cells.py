"""What a cell that looks bare says against a sticker."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.likeness import Cells, Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import TYPICAL
from companion.cube.facelets import COLOURS, SOLVED, UNMARKED
from companion.referee import Asked, Status
from companion.referee.appearance.costs import MISMARKED
from companion.referee.appearance.views import Appearance
from companion.referee.observing.moments import Moment, Observer
from companion.referee.policy.asking import Asker
from companion.scan.looks import glances
from tests.support.simulation import Eye
from vision.encoding import FORM_SIZE

BLACK = Likeness(20, colour=np.full(3, 0.1), hiding=0, met_on=frozenset(range(6)))
RED = replace(BLACK, colour=TYPICAL[1] / TYPICAL[0])


def knowing(x, o=BLACK):
    return Appearance(Calibration(markers=Markers({"X": x, "O": o})))


def against_x(appearance, seen="R" * 9, true="R", start=0.0, cell=0, **measured):
    """The cost of X's sticker on a cell of a face that is held for a second and shows none."""
    (look,) = glances([Eye(1, noise=0).read(seen, "." * 9)])
    look = replace(look, start=start, end=start + 1, **measured)
    (sighting,) = appearance.judge(Moment(look.end, looks=[look])).current
    return sighting.weight * sighting.cell_costs.real[cell, 3 * COLOURS.index(true) + 1]


def test_a_face_that_is_shown_again_says_little_more_against_a_kind_that_has_not_been_met():
    appearance = Appearance(Calibration())
    first, *later = (against_x(appearance, start=2.0 * number) for number in range(8))
    assert first > 1 > sum(later) > 0


def test_after_a_twist_it_is_heard_afresh():
    appearance = Appearance(Calibration())
    first = against_x(appearance)
    appearance.judge(Moment(2.0, twist=np.eye(18)[0]))
    assert against_x(appearance, start=3.0) == pytest.approx(first)


@pytest.mark.parametrize("cell", [0, 4], ids=["corner", "centre"])
def test_ten_looks_say_little_against_a_sticker_of_its_cells_own_colour(cell):
    appearance = knowing(RED)
    assert 0 < sum(against_x(appearance, start=2.0 * number, cell=cell) for number in range(10)) < 1.5


def test_a_sticker_may_be_under_a_fingertip():
    assert against_x(knowing(BLACK), covered=0.4 * np.eye(9)[0]) < 4 < 15 < against_x(knowing(BLACK))


def test_no_sticker_is_under_a_finger_that_only_grazes_its_cell():
    assert against_x(knowing(BLACK), covered=0.1 * np.eye(9)[0]) == against_x(knowing(BLACK))


def test_a_sticker_may_be_faint_on_a_colour_on_which_it_has_never_been_seen():
    assert against_x(knowing(replace(BLACK, met_on=frozenset({0})))) < 9 < against_x(knowing(BLACK))


def missed_on_red(times):
    kind = BLACK.tried_on(1, np.eye(6)[1], 0.0, 1.0, is_misnamed=False)
    for _ in range(times):
        kind = kind.tried_on(1, np.eye(6)[1], 1.0, 1.0, is_misnamed=False)
    return kind


def test_a_sticker_that_is_mostly_missed_on_a_colour_is_expected_to_be_though_it_has_been_seen_there():
    assert against_x(knowing(missed_on_red(4))) < 2 < 15 < against_x(knowing(missed_on_red(0)))


def test_a_sticker_that_is_missed_where_its_colour_stands_out_may_be_missed_on_any():
    def on_green(kind):
        return against_x(knowing(kind), seen="G" * 9, true="G")

    assert on_green(missed_on_red(4)) < 3 < 15 < on_green(replace(RED, faintness=4 * np.eye(6)[1]))


@pytest.mark.parametrize(
    ("names", "by_pose", "marked"),
    [("WRGYOB", None, ""), ("WRGYOB", "B", "B"), ("R", "O", "RO")],
    ids=["hidden", "hidden on a known face", "reddish"],
)
def test_a_marker_on_one_centre_is_not_taken_as_seen_on_the_others(names, by_pose, marked):
    (look,) = glances([Eye(1, noise=0).read("RGYOBWRGY", "....X....")])
    seeming = look.names.copy()
    seeming[4] = [(face in names) / len(names) for face in COLOURS]
    look = replace(look, end=1.0, names=seeming)
    view = knowing(BLACK).judge(Moment(1.0, looks=[look]), faces={look.hold: by_pose} if by_pose else {})
    assert view.marked_centres == set(marked)


def test_one_players_sticker_is_missed_no_less_where_the_others_would_not_show():
    assert against_x(knowing(BLACK, RED)) == pytest.approx(against_x(knowing(BLACK)))
    assert against_x(knowing(BLACK)) > 3 * (MISMARKED - 1)


def test_a_dot_that_leaves_nothing_of_its_cell_to_read_may_pass_for_a_bare_cell_of_its_own_colour():
    def after_looks(clarity):
        kind = RED
        for _ in range(20):
            kind = kind.tried_on(2, np.eye(6)[2], 0.0, clarity, is_misnamed=False)
        return knowing(kind)

    assert against_x(after_looks(0.2), true="G") < 6 < 14 < against_x(after_looks(1.0), true="G")


def test_a_ring_is_not_taken_for_the_cross_that_was_met_on_a_logo_though_they_share_their_ink():
    form, ink = 3 * np.eye(FORM_SIZE)[0], np.full(3, 0.6)
    on_logo = Likeness(4, np.array([0.55, 0.45, 0]), form, ink)
    ring = Cells(np.eye(3)[[1]], form[None], ink[None], np.ones((1, 3)))
    _, x, o = Markers({"X": on_logo, "O": Likeness()}).evidence(np.zeros(1), ring)[0]
    assert o > x


def test_a_kind_that_has_not_been_seen_may_hide_its_cell_as_often_as_the_other():
    large = Markers({"X": Likeness(hiding=0.6), "O": Likeness()})
    assert [kind.hiding for kind in large.expectations()] == [0.6, 0.6]
    assert [kind.hiding for kind in large.with_kind("O", BLACK).expectations()] == [0.6, 0]


def test_nobody_is_said_to_have_the_wrong_sticker_before_any_has_been_plain_to_see():
    ring = Cells(np.eye(3)[[1]], np.zeros((1, FORM_SIZE)), np.ones((1, 3)), np.ones((1, 3)))
    assert not Markers().can_tell_owner
    assert Markers().having_met(ring).can_tell_owner


def test_a_finger_on_a_cell_does_not_take_back_the_seconds_for_which_it_was_bare():
    eye, observer, appearance = Eye(1, noise=0.2), Observer(), knowing(BLACK)
    frames = [eye.read("RGYOBWRGY", "." * 9, hidden=[0] * (frame > 8)) for frame in range(12)]
    views = [appearance.judge(observer.see([face], frame / 5)) for frame, face in enumerate(frames)]
    red = COLOURS.index("R")
    (before,), (touched,) = [sighting for view in views for sighting in view.ended], views[-1].current
    assert before.markedness(red)[0] < -1 and touched.markedness(red)[0] == pytest.approx(0)


def test_no_finger_ends_a_look_at_a_cube_that_will_get_no_marker():
    eye, observer = Eye(1, noise=0.2), Observer(gets_markers=False)
    frames = [eye.read("RGYOBWRGY", "." * 9, hidden=[0] * (frame > 8)) for frame in range(12)]
    assert len({observer.see([face], frame / 5).looks[0].name for frame, face in enumerate(frames)}) == 1


def test_a_face_under_restless_fingers_counts_twice_at_most_and_is_still_at_rest():
    eye, observer, appearance, asker = Eye(1, noise=0.2), Observer(), knowing(BLACK), Asker()
    frames = [eye.read("RGYOBWRGY", "." * 9, hidden=[0] * (frame % 8 == 7)) for frame in range(25)]
    views = [appearance.judge(observer.see([face], frame / 5)) for frame, face in enumerate(frames)]
    for view in views:
        asker.watch(view)
    need = Asked("Show me white.")
    assert sum(len(view.ended) for view in views) == 1
    assert asker.speak(need, Status("waiting", SOLVED, UNMARKED, ""), has_twist_left=False, is_sure=False) == [need]


def doubtful_marker(kinds):
    """The costs of no marker, X's and O's on a red cell that may have a red one."""
    marks, dots = np.tile([1.0, 0, 0, 0], (9, 1)), np.tile(TYPICAL[1], (9, 1))
    marks[0] = 0.5, 0, 0, 0.5
    (look,) = glances([Eye(1, noise=0).read("R" * 9, "." * 9)])
    (sighting,) = knowing(*kinds).judge(Moment(1, looks=[replace(look, end=1, marks=marks, dots=dots)])).current
    return sighting.cell_costs.real[0, 3:6]


def test_a_phantom_says_little_for_a_sticker_that_no_bare_look_would_tell_against():
    plain = replace(RED, faintness=np.full(6, -9.0))
    assert doubtful_marker([RED, BLACK])[0] < 0.1 < 1 < doubtful_marker([plain, BLACK])[0]


def test_a_glimpse_of_a_faint_sticker_does_not_tell_for_the_other_player():
    _, x, o = doubtful_marker([RED, replace(RED, faintness=np.full(6, -9.0))])
    assert x <= o


def sticker(colour, on):
    colours = (TYPICAL[[COLOURS.index(each)]] / TYPICAL[0] for each in (colour, on))
    return Cells(np.eye(3)[2:], np.zeros((1, FORM_SIZE)), *colours)


@pytest.mark.parametrize(
    ("met", "is_excused"), [("BW", True), ("RW", False), ("BB", False)], ids=["another colour", "the same", "clear"]
)
def test_a_kind_that_has_only_been_met_is_expected_not_to_show_on_its_own_colour(met, is_excused):
    markers = Markers({"X": RED, "O": Likeness(faintness=np.full(6, -2.0))}).having_met(sticker(*met))
    missed = Calibration(markers=markers).missed[:, 1]
    assert (missed[COLOURS.index("B")] > 2 * missed[COLOURS.index("Y")]) == is_excused


@pytest.mark.parametrize(
    ("o", "met", "looks"),
    [(RED, "BW", 0), (RED, "RW", 20), (RED, "BB", 20), (BLACK, "BW", 20)],
    ids=["no twins", "twins", "clear twins", "a third kind"],
)
def test_kinds_that_were_learned_alike_are_doubted_when_another_colour_is_met(o, met, looks):
    kinds = Markers({"X": RED, "O": o}).doubting_twins("X", sticker(*met)).kinds
    assert (kinds["X"].looks, kinds["O"].looks) == (20, looks)
