"""Whether the camera sees the face that each marker lands on. If so, it would have seen a first move on a centre.

Any later move there is told by whose the next marker is. With stickers that are not known yet, the first is not.
"""

import math

from companion.cube.facelets import COLOURS, face_of
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from vision.readings import CENTRE

_HABIT = 2  # turns; one landing face may be seen by luck


class Showing:
    def __init__(self) -> None:
        self._seen_at: dict[str, float] = {}  # seconds, by face
        self._turns: dict[str, tuple[str, set[str]]] = {}  # by the colours left: the landing face, and those seen
        self._began: float | None = None  # seconds, from which a first move on a centre would have been seen
        self._given = 1.0

    def discount(self, odds: Odds[Hypothesis]) -> tuple[int, float] | None:
        """A centre's facelet, and what the chance of a marker there is now to be multiplied by. Call on every step."""
        best, now = odds.best, odds.view.moment.seconds
        faces = {face_of(each.facelets[odds.pose, CENTRE]) for each in odds.fitting if each.is_steady}
        self._seen_at |= dict.fromkeys(faces, now)
        if not (best.turns and best.turns[-1].twists and best.is_between_turns and odds.is_sure_of_colours):
            return None
        if self._began is None:  # the last face before that turn counts however long they thought out of view
            lately = now - chances.TURN_S
            self._began = max((at for at in self._seen_at.values() if at < lately), default=lately)
        if (first := best.turns[0]).before.turns or self._seen_at.get(first.move.face, -math.inf) >= self._began:
            return None
        self._turns.setdefault(best.position.colours, (face_of(best.turns[-1].landed), set()))[1].update(faces)
        given, self._given = self._given, self._unseen()
        return (9 * COLOURS.index(first.move.face) + CENTRE, self._given / given) if self._given != given else None

    def _unseen(self) -> float:
        """How often a landing face goes unseen, against any face. The latest may be seen yet."""
        *earlier, (landing, seen) = self._turns.values()
        turns = earlier + [(landing, seen)] * (landing in seen)
        if len(turns) < _HABIT:
            return 1.0
        missed, by_chance = (sum(face not in seen for face, seen in turns), sum(1 - len(seen) / 6 for _, seen in turns))
        return min((missed + chances.SHOWINGS_GUESSED) / (by_chance + chances.SHOWINGS_GUESSED), 1)
