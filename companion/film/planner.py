"""From a script to the beats of a whole game, with its faults and habits worked in."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

from companion.cube.facelets import COLOURS, OPPOSITE, SOLVED, VIEWS, face_of, with_facelet
from companion.cube.twists import TWISTS, Twist, twisted, undoing
from companion.film.players import Players
from companion.film.script import Committed, Fault, Habit, Plan, Played, Script
from companion.rules.cube import Move, Position, Turn, legal_moves, other, play
from companion.rules.cube.moves import moves_onto, twists_for

_State = tuple[str, str]  # colours and marks
_Slip = tuple[dict[int, str], tuple[Twist, ...]]  # marks changed, then twists made
_FAULT_SHOWN = 3.0  # seconds
_STEP_HEARD = 3.0  # seconds for which players in view listen to each step of a repair
_KINDS = dict.fromkeys(("reversed", "doubled", "wrong-layer", "left-out", "after-centre"), "wrong-rotation")


def plan(script: Script) -> Plan:
    return _Planner(script).run()


class _Planner:
    def __init__(self, script: Script) -> None:
        self.script, self.rng = script, Random(script.seed)
        opening = twisted(SOLVED, self.rng.choices(TWISTS, k=30 * script.scrambled))
        self.position = Position(script.rules, opening)
        self.players = Players(self.rng, opening, script.haste)
        self.turns: list[Played] = []
        self.faults: list[Committed] = []

    def run(self) -> Plan:
        opening, players = self.position.colours, self.players
        players.wait(0.5)
        if self.script.scrambled or not self.script.seat:
            self._show_all()
        waiting, moves, calm = list(self.script.mishaps), list(self.script.moves), 0
        while not self.position.result and len(self.turns) < (len(self.script.moves) or self.script.most_turns):
            move = Move.parse(moves.pop(0)) if moves else self.rng.choice(legal_moves(self.position))
            turn, calm = play(self.position, move), calm + 1
            habit = None
            if self.script.seat:
                self._think()
            for mishap in waiting if calm > 2 else ():
                if self._commit(mishap, turn) or (habit := _as_habit(mishap, turn, self.turns[-1].turn)):
                    waiting.remove(mishap)
                    calm = 0
                    break
            self._play(turn, habit)
        if self.script.seat:
            players.hand_to(None)
            self._show_all()
        players.wait(1.0)
        return Plan(opening, tuple(players.beats), tuple(self.turns), tuple(self.faults))

    def _show_all(self) -> None:
        for face in self.rng.sample(COLOURS, 6):
            self.players.show(face)

    def _think(self) -> None:
        self.players.hand_to(self.position.player)
        for face in self.rng.sample(COLOURS, self.rng.randrange(3)):
            self.players.show(face, self.rng.uniform(0.5, 1.3))

    def _play(self, turn: Turn, habit: Habit | None) -> None:
        players, move, twists = self.players, turn.move, turn.twists
        hidden = habit == "unshown" or (habit is None and self.rng.random() < self.script.out_of_view)
        players.hold(None if hidden else move.face, move.top)
        if habit == "fidget":
            fidget = self.rng.choice(TWISTS)
            players.twist([fidget])
            players.wait(1.5)
            players.twist([fidget.inverse()])
        if habit == "second-thoughts":
            first = self.rng.choice([f for f in self._empty(move.face) if f % 9 != 4])
            players.mark(first, self.position.player)
            players.wait(1.0)
            players.mark(first, ".")
        start = players.now
        players.mark(move.facelet, self.position.player)
        players.wait(self.rng.uniform(0, 0.5))
        if habit == "outer-layers":
            middle = twists[0]
            twists = (Twist(middle.face, not middle.clockwise), Twist(OPPOSITE[middle.face], middle.clockwise))
        players.twist(twists[:1])
        players.wait({"pause": 10.0, "outer-layers": 1.0}.get(habit or "", 0.1))
        players.twist(twists[1:])
        rivals = _legal_states(self.position)
        self.position = turn.after
        if habit == "unshown":  # its marker is shown after the next turn, as the referee will ask
            following = play(self.position, self.rng.choice(legal_moves(self.position)))
            self.turns.append(Played(turn, start, start))
            self._play(following, None)
            *_, marker = accumulate(following.twists, lambda facelet, twist: twist.carry(facelet), initial=turn.landed)
            shown = players.show(face_of(marker))
            players.show(face_of(following.landed))
            self.turns[-2:] = [played._replace(shown=max(played.shown, shown)) for played in self.turns[-2:]]
        elif self.script.seat:
            self.turns.append(Played(turn, start, players.now))
            players.show(face_of(turn.landed), self.rng.uniform(0.5, 1.3))
        else:
            faces = self._telling_faces(face_of(turn.landed), rivals)
            self.turns.append(Played(turn, start, [players.show(face) for face in faces][-1]))

    def _telling_faces(self, first: str, rivals: Iterable[_State]) -> list[str]:
        """The landing face, and any more that players would be asked for because another legal state fits it."""
        state, faces = (self.players.colours, self.players.marks), [first]
        left = [rival for rival in rivals if rival != state and _fits(state, first, rival)]
        while left and len(faces) < 4:
            faces.append(min(COLOURS, key=lambda face: sum(_fits(state, face, rival) for rival in left)))
            left = [rival for rival in left if _fits(state, faces[-1], rival)]
        return faces

    def _commit(self, mishap: Fault | Habit, turn: Turn) -> bool:
        """Makes a fault, shows it and takes it back. False if this turn allows none that one face would give away."""
        if not (slip := self._slip(mishap, turn)):
            return False
        (changes, twists), players, before = slip, self.players, self.position.marks
        *_, moved = accumulate(twists, lambda facelet, twist: twist.carry(facelet), initial=list(changes)[-1])
        marks = "".join(changes.get(facelet, mark) for facelet, mark in enumerate(before))
        state = twisted(self.position.colours, twists), twisted(marks, twists)
        if any(_fits(state, face_of(moved), legal) for legal in _legal_states(self.position)):
            return False
        if state in _after_two_turns(turn):  # a middle twist and its opposite, both left out, leave a legal cube
            return False
        start = players.now
        is_hidden = self.script.out_of_view > 0
        if is_hidden:
            players.hold(None)
        for facelet, mark in changes.items():
            players.mark(facelet, mark)
        players.twist(twists)
        players.show(face_of(moved), _FAULT_SHOWN)
        if is_hidden:
            players.hold(None)
        for twist in undoing(twists):
            players.wait(0 if is_hidden else _STEP_HEARD)
            players.twist([twist])
        players.wait(0 if is_hidden else _STEP_HEARD)
        for facelet in changes:
            players.mark(facelet, before[facelet])
        for face in dict.fromkeys(map(face_of, [moved, *changes])):
            players.show(face)
        self.faults.append(Committed(_KINDS.get(mishap, mishap), start, players.now))
        return True

    def _slip(self, mishap: Fault | Habit, turn: Turn) -> _Slip | None:
        position, rng = self.position, self.rng
        player, cell, twists = position.player, turn.move.facelet, turn.twists
        beside = [facelet for facelet in self._empty(turn.move.face) if facelet != cell]
        elsewhere = [f for face in COLOURS if face != position.must_play for f in self._empty(face)]
        taken = [facelet for facelet, mark in enumerate(position.marks) if mark != "."]
        match mishap:
            case "wrong-face" if position.must_play and elsewhere:
                wrong = rng.choice(elsewhere)
                return {wrong: player}, twists_for(rng.choice(moves_onto(wrong, position.rules)), position.rules)
            case "wrong-player":
                return {cell: other(player)}, twists
            case "two-markers" if beside and twists and (second := rng.choice(beside)) % 9 != 4:
                return {second: player, cell: player}, ()
            case "left-out" if beside and twists and (second := rng.choice(beside)) % 9 != 4:
                return {cell: player, second: other(player)}, ()
            case "reversed" if twists:
                return {cell: player}, (*twists[:-1], twists[-1].inverse())
            case "doubled" if twists:
                return {cell: player}, (*twists, twists[-1])
            case "wrong-layer" if twists:
                return {cell: player}, (rng.choice([twist for twist in TWISTS if twist != twists[0]]),)
            case "after-centre" if self.turns[-1].turn.move.cell == 5:
                centre = self.turns[-1].turn.landed
                return {centre: position.marks[centre]}, (rng.choice(TWISTS),)
            case "missing-marker":
                return {rng.choice(taken): "."}, ()
            case "moved-marker":
                old = rng.choice(taken)
                if free := [facelet for facelet in self._empty(face_of(old)) if facelet % 9 != 4]:
                    return {old: ".", rng.choice(free): position.marks[old]}, ()
        return None

    def _empty(self, face: str) -> list[int]:
        return [facelet for facelet, mark in enumerate(self.position.marks) if mark == "." and face_of(facelet) == face]


def _as_habit(mishap: Fault | Habit, turn: Turn, last: Turn) -> Habit | None:
    twists = turn.twists
    match mishap:
        case "fidget" if twists and last.twists:  # after a centre, it would be a fault
            return mishap
        case "second-thoughts" | "unshown" if twists and not turn.after.result:
            return mishap
        case "pause" if len(twists) == 2:
            return mishap
        case "outer-layers" if len(twists) == 1:
            return mishap
    return None


def _legal_states(position: Position) -> Sequence[_State]:
    """The cube untouched, and at each stage of each legal move."""
    states = [(position.colours, position.marks)]
    for move in legal_moves(position):
        states.append((position.colours, with_facelet(position.marks, move.facelet, position.player)))
        for twist in twists_for(move, position.rules):
            states.append((twist.apply(states[-1][0]), twist.apply(states[-1][1])))
    return states


def _after_two_turns(first: Turn) -> Iterable[_State]:
    ends = (play(first.after, move).after for move in legal_moves(first.after))
    return ((end.colours, end.marks) for end in ends)


def _fits(state: _State, face: str, rival: _State) -> bool:
    """Whether a face of one cube, some way up, is the same as that face of another."""
    seen = [
        [[(cube[0][f], cube[1][f]) for f in cells] for (front, _), cells in VIEWS.items() if front == face]
        for cube in (state, rival)
    ]
    return seen[0][0] in seen[1]
