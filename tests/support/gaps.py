"""Seeded games with turns out of view, whose players do what the referee asks."""

from collections import Counter
from random import Random

from companion.cube.facelets import COLOURS, SOLVED, face_of
from companion.cube.twists import TWISTS, twisted
from companion.referee import Asked, Faulted, Lost, Ruled, cubes
from companion.referee.policy.status import SHOW_CORNER, TURN_IT_OVER
from companion.rules.cube import legal_moves
from tests.support.hands import CORNER, Hands
from tests.support.simulation import Eye

_SECONDS_A_TURN = 8
_MOST_ANSWERS = 8


class GappyGame:
    def __init__(self, seed, latest_gap=20):
        self.rng = rng = Random(seed)
        opening = twisted(SOLVED, rng.choices(TWISTS, k=30)) if rng.random() < 0.3 else SOLVED
        self.hands = Hands(opening, eye=Eye(seed, dots=rng.random() < 0.33, mirrored=rng.random() < 0.25))
        self.played, self.claims, self.count, self._answered = [], [], Counter(games=1), 0
        first = rng.randrange(latest_gap)
        self._gap = range(first, first + rng.randint(1, 12))

    def run(self, after_gap=54):
        hands, rng = self.hands, self.rng
        if hands.colours != SOLVED:
            self._show(rng.sample(COLOURS, 6))
            self._stop()
        while not hands.position.result and len(self.played) < self._gap.stop + after_gap:
            turn = hands.play(str(rng.choice(legal_moves(hands.position))))
            self.played.append(turn.after)
            if len(self.played) - 1 in self._gap:
                hands.now += _SECONDS_A_TURN
            else:
                hands.wait(1.5)
                self._show(face_of(turn.landed), rng.choice([1.2, 1.2, 5]))
                self._answer()
        self._stop()
        return self._tally()

    def _show(self, faces, seconds=1.2):
        for face in faces:
            tilt = [self.rng.gauss(0, 0.3), self.rng.gauss(0, 0.3), 0]
            self.hands.show(face, seconds, tilt=tilt, top=self.rng.randrange(4))
            self._note_claim()

    def _note_claim(self):
        """How sure the belief is of its best cube, and whether that is the one in the hands."""
        odds = self.hands.referee._account.odds
        if not self.hands.position.result:
            self.claims.append((odds.of_best, odds.best.cube == cubes.pack(self.hands.colours, self.hands.marks)))

    def _stop(self):
        """The players put the cube down and wait for the referee."""
        for _ in range(2):
            if self.hands.referee.position != self.hands.position:
                self._show(self.rng.choice(COLOURS), 6)
                self._answer()

    def _answer(self):
        hands = self.hands
        for _ in range(_MOST_ANSWERS):
            news, self._answered = hands.heard[self._answered :], len(hands.heard)
            while hands.referee.status().progress is not None:
                self._show(self.rng.choice(COLOURS))
            if hands.referee.status().phase == "asking":
                self.count["questions"] += 1
                return hands.referee.follow(hands.position)
            asked = Asked(TURN_IT_OVER) if news and isinstance(news[-1], Lost) else news and news[-1]
            if not isinstance(asked, Asked) or asked.kind != "request":
                return None
            if asked.text == SHOW_CORNER:
                hands.show(self.rng.choice(COLOURS), 2, tilt=CORNER)
            elif asked.face:
                hands.show(asked.face, 2, tilt=CORNER if "neighbour" in asked.text else (0, 0, 0))
            else:
                self._show(self.rng.sample(COLOURS, 6))
            if not hands.heard[self._answered :]:
                self._show(self.rng.choice(COLOURS), 6)
        return None

    def _tally(self):
        heard, count = self.hands.heard, self.count
        ruled = [event for event in heard if isinstance(event, Ruled) and event.turn.after not in self.played]
        count.update(turns=len(self.played), games_right=int(self.hands.referee.position == self.hands.position))
        count.update(wrong_rulings=len(ruled), of_them_retraced=sum(event.retraced for event in ruled))
        count.update(false_alarms=sum(isinstance(event, Faulted) for event in heard))
        count.update(requests=sum(isinstance(event, Asked) and event.kind == "request" for event in heard))
        return count
