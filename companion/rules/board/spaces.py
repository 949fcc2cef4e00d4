"""The 40 spaces as they look on a real board, and as players would name them. Only the "?" spaces do anything."""

_SIDES = (
    "go, brown, chest, brown, tax, station, light blue, question mark, light blue, light blue",
    "jail, pink, utility, pink, pink, station, orange, chest, orange, orange",
    "free parking, red, question mark, red, red, station, yellow, yellow, utility, yellow",
    "go to jail, green, green, chest, green, station, question mark, dark blue, tax, dark blue",
)
_CORNER_NAMES = {"go": "Go", "jail": "Jail", "free parking": "Free Parking", "go to jail": "Go to Jail"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

SPACE_KINDS = tuple(kind for side in _SIDES for kind in side.split(", "))
SPACE_NAMES = tuple(
    _CORNER_NAMES.get(kind) or f"the {ORDINALS[SPACE_KINDS[:space].count(kind)]} {kind}"
    for space, kind in enumerate(SPACE_KINDS)
)
