"""Noisy face readings of a planned game, made without rendering, and the scoring of a referee against the plan."""

from collections import Counter

import numpy as np

from companion.cube.facelets import COLOURS, VIEWS
from companion.film import plan
from companion.referee import Asked, Faulted, Referee, Ruled, Withdrawn
from vision.readings import FaceReading, softmax
from vision.synth.optics import tints
from vision.synth.palettes import cube_palettes

QUAD = np.array([[100, 100], [250, 100], [250, 250], [100, 250]], np.float32)
MIRRORED = [2, 1, 0, 5, 4, 3, 8, 7, 6]
DOTS = {"X": np.array([0.1, 0.1, 0.1]), "O": np.array([0.7, 0.4, 0.9]), ".": np.zeros(3)}


class Eye:
    """Reads faces as a camera would: under drifting light, with fingers, glare and the odd misread marker."""

    def __init__(self, seed=0, dots=False, noise=1.0, mirrored=False, large=""):
        """`dots` may give X's and O's colours, as two of the cube's own. `large` has the players whose hide a cell."""
        self.rng = np.random.default_rng(seed)
        self.palette = cube_palettes(self.rng, 1)[0] / 255
        self.lamp = tints(self.rng, 1, 0.6)[0] * self.rng.uniform(0.55, 1.0)
        self.dots, self.noise, self.mirrored, self.large = dots, noise, mirrored, large
        self.like = dict(zip("XO", dots, strict=True)) if isinstance(dots, str) else {}
        self.shades = DOTS | {player: self.palette[COLOURS.index(colour)] for player, colour in self.like.items()}
        self.track = 0
        self.regrip()

    def regrip(self):
        """Mistakes that last for as long as one face is held."""
        self.track += 1
        self.shade = np.exp(self.rng.normal(0, 0.06 * self.noise, (9, 1)))
        self.glare = (self.rng.random((9, 1)) < 0.015 * self.noise) * self.rng.uniform(0.1, 0.6)

    def read(self, colours, marks, seconds=0.0, hidden=()):
        rng, cells = self.rng, MIRRORED if self.mirrored else range(9)
        colours = [self.like[marks[cell]] if marks[cell] in self.large else colours[cell] for cell in cells]
        marks = [
            "." if self.like.get(marks[cell]) == colour else marks[cell]
            for cell, colour in zip(cells, colours, strict=True)
        ]
        names = np.array([COLOURS.index(colour) for colour in colours])
        covered = np.array([cell in hidden for cell in cells]) | (rng.random(9) < 0.02 * (self.noise == 1))
        light = self.lamp * np.exp(self.noise * np.sin(seconds * np.array([0.31, 0.3, 0.29])) * 0.15)
        measured = self.palette[names] * self.shade * (1 - self.glare) + self.glare
        measured = (measured * light + rng.normal(0, 0.008 * self.noise, (9, 3))).clip(0, 1)
        logits = 7 * np.eye(6)[names] + rng.normal(0, 1.2 * self.noise, (9, 6))
        logits[:, [1, 4]] += 4 * self.noise * np.isin(names, (1, 4))[:, None] * (names[:, None] != [1, 4])
        kinds = [3 if self.dots and mark != "." else ".XO".index(mark) for mark in marks]
        seen = 8 * np.eye(4)[kinds] + rng.normal(0, 1.5 * self.noise, (9, 4))
        return FaceReading(
            quad=QUAD,
            colours=measured,
            clarity=1.0 - covered,
            names=softmax(logits * ~covered[:, None]),
            marks=softmax(seen * ~covered[:, None]),
            dots=np.array([self.shades[mark] for mark in marks]) * light + rng.normal(0, 0.02 * self.noise, (9, 3)),
            covered=covered.astype(float),
            track=self.track,
        )

    def look_at(self, colours, marks, hold, seconds=0.0, hidden=()):
        cells = VIEWS[hold]
        under = [cell for cell, facelet in enumerate(cells) if facelet in hidden]
        return self.read([colours[f] for f in cells], [marks[f] for f in cells], seconds, under)

    def junk(self, colours, marks, hold, seconds):
        """A face in mid-twist: one row belongs to something else."""
        colours = [self.rng.choice(list(COLOURS)) if f in VIEWS[hold][:3] else colours[f] for f in range(54)]
        return self.look_at(colours, marks, hold, seconds)


def simulated_frames(script, story=None):
    eye = Eye(script.seed, script.markers == "dot", mirrored=script.mirrored)
    for beat in (story or plan(script)).beats:
        if beat.moving or beat.twist:
            eye.regrip()
        for tick in range(
            int(np.ceil(beat.start * script.rate)), int(np.ceil((beat.start + beat.seconds) * script.rate))
        ):
            seconds = tick / script.rate
            if beat.hold is None or beat.moving or eye.rng.random() < (0.7 if beat.twist else 0.03):
                yield [], seconds
            elif beat.twist:
                yield [eye.junk(beat.colours, beat.marks, beat.hold, seconds)], seconds
            else:
                yield [eye.look_at(beat.colours, beat.marks, beat.hold, seconds, [beat.touch])], seconds


def refereed(frames, rules=None):
    referee = Referee(rules)
    return [(seconds, event) for faces, seconds in frames for event in referee.see(faces, seconds)]


def tally(story, events):
    """Counts of what the referee got right and wrong, and the delay of each right ruling."""
    count, log, named, queried = Counter(), [], {}, set()
    played = {turn.turn.after: turn for turn in story.turns}
    for seconds, event in events:
        during = [fault for fault in story.faults if fault.start <= seconds <= fault.end]
        if isinstance(event, Ruled):
            log.append((seconds, event.turn.after))
            count["wrong_rulings"] += event.turn.after not in played or seconds < played[event.turn.after].start
        elif isinstance(event, Withdrawn):
            del log[event.turn - 1 :]
        elif isinstance(event, Asked):
            queried.update(during)
        elif isinstance(event, Faulted):
            count["false_alarms"] += not during
            for fault in during:
                named.setdefault(fault, event.kind == fault.kind)
    delays = [max(seconds - played[position].shown, 0) for seconds, position in log if position in played]
    next_starts = dict(zip(played, [turn.start for turn in story.turns[1:]] + [story.seconds], strict=True))
    count.update(in_time=sum(seconds <= next_starts[position] for seconds, position in log if position in played))
    count.update(games=1, games_right=int([position for _, position in log] == list(played)))
    count.update(turns=len(played), turns_right=len(delays), faults=len(story.faults), faults_named=sum(named.values()))
    count.update(faults_only_queried=len(queried - set(named)))  # these players never answer a request
    return count, delays
