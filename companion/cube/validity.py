"""Which colourings a real cube can reach by twisting."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from companion.cube.facelets import COLOUR_NAMES, COLOURS, PLACES, SOLVED, cross, dot

Slot = tuple[int, ...]


def _slots(size: int) -> tuple[Slot, ...]:
    """Each piece's facelets: white or yellow first, failing that green or blue, and round a corner clockwise."""
    slots = []
    for piece in dict.fromkeys(piece for piece, _ in PLACES):
        facelets = [facelet for facelet, (place, _) in enumerate(PLACES) if place == piece]
        facelets.sort(key=lambda facelet: "WYGBRO".index(SOLVED[facelet]))
        if len(facelets) == 3 and dot(cross(PLACES[facelets[0]][1], PLACES[facelets[1]][1]), piece) > 0:
            facelets[1:] = facelets[:0:-1]
        if len(facelets) == size:
            slots.append(tuple(facelets))
    return tuple(slots)


EDGES, CORNERS = _slots(2), _slots(3)
PIECE_OF = {facelet: slot for slot in EDGES + CORNERS for facelet in slot}


def placings(slots: Sequence[Slot]) -> dict[str, tuple[int, int]]:
    """What a slot can show, and for each such colouring which piece it is and how far turned."""
    pieces = ["".join(SOLVED[facelet] for facelet in slot) for slot in slots]
    return {piece[t:] + piece[:t]: (number, t) for number, piece in enumerate(pieces) for t in range(len(piece))}


def stickers(colours: str) -> list[tuple[str, frozenset[str]]]:
    """Each facelet's colour with the colours of its piece, which no other sticker shares."""
    return [(colours[f], frozenset(colours[other] for other in PIECE_OF.get(f, ()))) for f in range(54)]


def problems(colours: str) -> list[str]:
    """Every reason why no cube looks like this, in words. Empty for a real cube."""
    if len(colours) != 54 or set(colours) - set(COLOURS):
        return [f"a cube is 54 letters out of {COLOURS}"]
    found = [f"there are {n} {COLOUR_NAMES[c]} cells, not 9" for c in COLOURS if (n := colours.count(c)) != 9]
    if colours[4::9] != COLOURS:
        found.append(f"the centres are {colours[4::9]}, not {COLOURS}")
    swaps = []
    for kind, slots, mishap in (("edge", EDGES, "an edge is flipped"), ("corner", CORNERS, "a corner is twisted")):
        known = placings(slots)
        shown = ["".join(colours[facelet] for facelet in slot) for slot in slots]
        found += [f"no {kind} is {_named(piece)}" for piece in dict.fromkeys(shown) if piece not in known]
        order = [known[piece][0] for piece in shown if piece in known]
        for number, count in Counter(order).items():
            if count > 1:
                found.append(f"the {_named([SOLVED[f] for f in slots[number]])} {kind} is there {count} times")
        if len(set(order)) == len(slots):
            swaps.append(sum(a > b for a, b in combinations(order, 2)))
            if sum(known[piece][1] for piece in shown) % len(slots[0]):
                found.append(mishap)
    if len(swaps) == 2 and sum(swaps) % 2:
        found.append("two pieces are swapped")
    return found


def _named(piece: Sequence[str]) -> str:
    return "-".join(COLOUR_NAMES[colour] for colour in piece)
