"""The open question between two rulings: the hypotheses, the belief in each, and the looks that bear on them."""

from collections import deque
from collections.abc import Iterable, Sequence
from operator import attrgetter

import numpy as np

from companion.cube.facelets import COLOURS, face_of
from companion.referee import cubes, repairs
from companion.referee.belief import Belief
from companion.referee.cubes import Cube
from companion.referee.events import Step
from companion.referee.evidence import EXPLAINED, Evidence
from companion.referee.faults import KINDS
from companion.referee.hypotheses import Hypothesis, Tree
from companion.rules.cube import Turn
from vision.arrays import Array

STEADY = 0.25  # seconds for which a face must have been held to show a new marker
_PLAIN_MARKER = 0.85  # probability
_GLIMPSE = 0.6, 0.1  # the probability and seconds that will do once the opponent has answered the turn
_OPEN_QUESTION = 0.02  # probability
_RECENT_LOOKS = 12
_SURVIVORS = 8
_SURVIVING = 0.02  # a rival survives a ruling if the looks favoured it at least this share as much as the winner
_SECOND_THOUGHTS = 1e-4  # odds that a turn is taken back, or played otherwise, after its ruling
_REPAIR_WEIGHT = 0.01


class Case:
    def __init__(self, tree: Tree, mirror_log_odds: float, earlier: "Case | None" = None) -> None:
        """It starts from what an earlier case had come to believe, if there is one."""
        self.position = tree.position
        self.current: Sequence[Evidence] = earlier.current if earlier else ()
        self.recent: deque[Evidence] = earlier.recent if earlier else deque(maxlen=_RECENT_LOOKS)
        self._tree = tree
        self._start_from(earlier.best.cube if earlier else None, mirror_log_odds)

    @property
    def best(self) -> Hypothesis:
        return self._tree.nodes[self._best]

    def update(self, ended: Sequence[Evidence], current: Sequence[Evidence], unseen_seconds: float = 0) -> None:
        self.recent.extend(evidence for evidence in ended if evidence.look.seconds > 0)
        self.current = current
        self.belief.update(ended, current, unseen_seconds)
        self._best = int(self.belief.now[:-1].argmax())

    def chance_of_cube(self) -> float:
        """That the cube is as the best hypothesis has it, however it got there."""
        return float(self.belief.now[:-1] @ (self._cube_numbers == self._cube_numbers[self._best]))

    def chance_of_turn(self) -> float:
        """That the best hypothesis's turn was played, whatever followed it.

        A short look may favour a turn over a fault that fits it better, so the lesser of now and later is given.
        """
        agreeing = self._turn_numbers == self._turn_numbers[self._best]
        return min(float(chances[:-1] @ agreeing) for chances in (self.belief.now, self.belief.if_held()))

    def chance_of_kind(self) -> float:
        return float(self.belief.now[:-1] @ (self._kinds == self._kinds[self._best]))

    def chance_of_fault(self) -> float:
        return float(self.belief.now[:-1] @ (self._kinds != self._kinds[0]))

    def chance_of_withdrawal(self) -> float:
        return float(self.belief.now[:-1] @ self._withdrawing)

    def story(self) -> list[Hypothesis]:
        """The states on the way to the best hypothesis, the earliest first."""
        nodes = [self._best]
        while nodes[-1]:
            nodes.append(self._tree.nodes[nodes[-1]].parent)
        return [self._tree.nodes[node] for node in reversed(nodes)]

    def explained(self, looks: Iterable[Evidence], cube: Cube | None = None) -> list[tuple[Evidence, Array]]:
        """Those of the looks that a cube, by default the best hypothesis's, accounts for, each with its layouts."""
        laid = ((evidence, *evidence.on(cube or self.best.cube, self.belief.mirrored)) for evidence in looks)
        return [(evidence, layouts) for evidence, surprise, layouts in laid if surprise < EXPLAINED]

    def sight_of_marker(self) -> list[Evidence]:
        """Looks, steady between them, at the new marker where it is now or where it was when its turn ended."""
        looks, sights = [*self.current, *reversed(self.recent)], []
        plain, steady = _GLIMPSE if self.best.ahead else (_PLAIN_MARKER, STEADY)
        for node in (self.best, *(node for node in self.story()[:-1] if node.turn)):
            if node.marker is None:
                continue
            for evidence, layouts in self.explained(looks, node.cube):
                cells = layouts[0].tolist()
                if node.marker not in cells or evidence in sights:
                    continue
                if evidence.marks[cells.index(node.marker), node.cube[node.marker] % 3] > plain:
                    sights.append(evidence)
                if sum(sight.look.seconds for sight in sights) >= steady:
                    return sights
        return []

    def hangs_on_mirroring(self) -> bool:
        """Whether the cube would be taken for another if the picture were the other way round, as it still may be."""
        rows = self.belief.by_mirroring[:, :-1]
        plain, mirrored = self._cube_numbers[rows.argmax(1)]
        return bool(plain != mirrored and rows.sum(1).min() > _OPEN_QUESTION)

    def deciding_face(self) -> str:
        """The face on which the best hypothesis differs from most of the belief that is elsewhere."""
        if self.best.marker is not None and self.chance_of_cube() > 0.9 and not self.sight_of_marker():
            return face_of(self.best.marker)
        differs = (self.belief.cubes != self.belief.cubes[self._best]).reshape(-1, 6, 9).sum(2)
        doubt = self.belief.now[:-1] @ np.sqrt(np.minimum(differs, 3))
        return COLOURS[int(doubt.argmax())]

    def repair(self) -> tuple[Step, ...]:
        """The repair for the best hypothesis. Each state on its way becomes a hypothesis, so it can be followed."""
        best, nodes = self.best, self._tree.nodes
        move = next((node.marker for node in self.story()[1:] if node.mistake is None), None)
        finished = {node.turn.after for node in nodes if node.turn and node.turn.move.facelet == move}
        goals = sorted(cubes.pack(position.colours, position.marks) for position in finished)
        steps = repairs.repair(best.cube, nodes[0].cube, goals) or ()
        legal, parent, cube = {node.cube for node in nodes if not node.mistake}, self._best, best.cube
        for step in steps:
            if (cube := repairs.after(cube, step)) in legal:
                break
            parent = self._tree.add(Hypothesis(cube, _REPAIR_WEIGHT, parent, best.mistake))
        so_far = self.belief.by_mirroring[:, :-1]
        self._believe(self.belief.mirror_log_odds, np.pad(so_far, ((0, 0), (0, len(nodes) + 1 - so_far.shape[1]))))
        return steps

    def found(self, cube: Cube) -> None:
        """Takes the word of a scan of the whole cube."""
        if cube not in {node.cube for node in self._tree.nodes}:
            self._tree.add(Hypothesis(cube, _REPAIR_WEIGHT, mistake="far-off"))
        self._start_from(cube, self.belief.mirror_log_odds)

    def following(self, turn: Turn) -> "Case":
        """The case after a ruling. It keeps the ruling's rivals, so that later looks can overturn it."""
        tree = Tree(turn.after)
        weights = {node.cube: node.weight for node in sorted(tree.nodes, key=attrgetter("weight"))}
        for rival, weight, survived in self._rivals(turn):
            if weight > weights.get(rival.cube, 0):
                added = tree.add(Hypothesis(rival.cube, weight, 0, rival.mistake, withdraws=True))
                if survived and not turn.after.result:
                    tree.add_next_turn(added, turn.after, 0.4)
        return Case(tree, self.belief.mirror_log_odds, self)

    def _rivals(self, turn: Turn) -> list[tuple[Hypothesis, float, bool]]:
        """States that would contradict the turn, their weights, and whether the looks so far fitted them too."""
        nodes, belief = self._tree.nodes, self.belief
        favour = belief.now / belief.prior
        against = [k for k in belief.likeliest(5 * _SURVIVORS) if nodes[k].turn is not turn]
        rivals = [
            (nodes[k], float(belief.now[k]), True) for k in against if favour[k] > _SURVIVING * favour[self._best]
        ]
        if turn.after.result:  # the players will soon take the markers off, and that is no change of mind
            return rivals[:_SURVIVORS]
        changed = [node for node in nodes if not (node.mistake or node.withdraws or node.turn is turn or node.ahead)]
        return rivals[:_SURVIVORS] + [(node, node.weight * _SECOND_THOUGHTS, False) for node in changed]

    def _start_from(self, cube: Cube | None, mirror_log_odds: float) -> None:
        start = np.array([node.weight * (node.cube == cube) for node in self._tree.nodes] + [0])
        self._believe(mirror_log_odds, start if start.any() else None)

    def _believe(self, mirror_log_odds: float, start: Array | None = None) -> None:
        nodes = tuple(self._tree.nodes)
        self.belief = Belief(nodes, mirror_log_odds, start)
        self._cube_numbers = _numbered(node.cube for node in nodes)
        self._turn_numbers = _numbered(id(node.turn) for node in nodes)
        self._kinds = _numbered(node.mistake and KINDS[node.mistake] for node in nodes)
        self._withdrawing = np.array([node.withdraws for node in nodes])
        self._best = int(self.belief.now[:-1].argmax())


def _numbered(values: Iterable[object]) -> Array:
    """Equal values get equal numbers."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])
