"""The board game's record: its `players:` header, and a move to and from a line of text."""

import re
from collections.abc import Sequence

from companion.errors import Refusal
from companion.rules.board.moves import (
    Ask,
    Concede,
    Draw,
    Move,
    Pair,
    Roll,
    SetHand,
    SetHouses,
    SetPieces,
    SetTurn,
    Skip,
    Toll,
)
from companion.rules.board.position import RANKS
from companion.rules.record import listing, player_name, quote, without_move_number

RANK_WORDS = dict(
    zip(
        RANKS,
        ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"),
        strict=True,
    )
)
RANK_PLURALS = {rank: "sixes" if word == "six" else f"{word}s" for rank, word in RANK_WORDS.items()}

_RANK_SPELLINGS = {
    spelling: rank
    for rank in RANKS
    for spelling in (rank.lower(), f"{rank.lower()}s", RANK_WORDS[rank], RANK_PLURALS[rank])
} | {"t": "10"}
_RANK = f"(?: ({'|'.join(_RANK_SPELLINGS)}))?"
_NUMBER = "[0-9]{1,6}"
_PLAIN_MOVES: dict[str, Move] = {"toll": Toll(), "draw": Draw(), "skip": Skip()}
_EXAMPLES = {
    "roll": '"roll 4 1+3"',
    "ask": '"ask NAME hit" or "ask NAME miss", where a rank may follow',
    "pair": '"pair NAME", where a rank may follow',
    "concede": '"concede NAME"',
    "set": '"set NAME" and then "pieces 4 1 3", "recounted 4 1 3", "hand 5", "houses 0 7" or "turn"',
    **{verb: f'"{verb}" alone' for verb in _PLAIN_MOVES},
}


def checked_names(names: Sequence[str]) -> list[str]:
    """The names as a record holds them. No line may be able to mean two players."""
    clean = [player_name(name, reserved="@,;") for name in names]
    folded = [name.casefold() for name in clean]
    for name, key in zip(clean, folded, strict=True):
        stem, _, last = key.rpartition(" ")
        if folded.count(key) > 1:
            raise Refusal("name", f"Two players are called {quote(name)}.")
        if stem in folded and last in _RANK_SPELLINGS:
            raise Refusal("name", f"{quote(name)} reads as another player's name and a rank; choose another.")
    return clean


def read_seats(text: str) -> list[tuple[str, int]]:
    """`Ana@0, Ben@20` as names and corners."""
    *parts, rest = re.split(rf"@ ?({_NUMBER})\b", text)
    if rest or not parts:
        raise Refusal("players", 'Give each player a name and a corner, as in "players: Ana@0, Ben@20".')
    return list(zip(checked_names(parts[::2]), map(int, parts[1::2]), strict=True))


def read_move(text: str, names: Sequence[str]) -> Move:
    words = re.sub("[,;]|(?=@)", " ", without_move_number(text).casefold()).split()
    verb, rest = words[0] if words else "", " ".join(words[1:])
    if verb not in _EXAMPLES:
        raise Refusal("unreadable", f"{quote(text)} is not a move; a line begins with {listing(_EXAMPLES, 'or')}.")
    if verb in _PLAIN_MOVES:
        move = None if rest else _PLAIN_MOVES[verb]
    elif verb == "roll":
        roll = re.fullmatch(rf"({_NUMBER}) ({_NUMBER})(?: ?\+ ?| )({_NUMBER})", rest)
        move = Roll(int(roll[1]), (int(roll[2]), int(roll[3]))) if roll else None
    else:
        move = _read_named(verb, rest, names, text)
    if move is None:
        raise Refusal("unreadable", f"{quote(text)} cannot be read; write {_EXAMPLES[verb]}.")
    return move


def write_move(move: Move, names: Sequence[str]) -> str:
    words: tuple[object, ...]
    match move:
        case Roll(die, (first, second)):
            words = ("roll", die, f"{first}+{second}")
        case Ask(opponent, hit, rank):
            words = ("ask", names[opponent], "hit" if hit else "miss", rank)
        case Pair(seat, rank, space):
            words = ("pair", names[seat], rank, None if space is None else f"@{space}")
        case Concede(seat):
            words = ("concede", names[seat])
        case SetPieces(seat, spaces, how):
            words = ("set", names[seat], how, *spaces)
        case SetHand(seat, cards):
            words = ("set", names[seat], "hand", cards)
        case SetHouses(seat, spaces):
            words = ("set", names[seat], "houses", *spaces)
        case SetTurn(seat):
            words = ("set", names[seat], "turn")
        case _:
            words = tuple(verb for verb, plain in _PLAIN_MOVES.items() if plain == move)
    return " ".join(str(word) for word in words if word is not None)


def _read_named(verb: str, rest: str, names: Sequence[str], text: str) -> Move | None:
    """Names may hold spaces, and one may begin another, so each that fits is tried."""
    fitting = [
        (seat, name.casefold()) for seat, name in enumerate(names) if f"{rest} ".startswith(f"{name.casefold()} ")
    ]
    if not fitting:
        raise Refusal("unknown-name", f"{quote(text)} names none of the players, who are {listing(names, 'and')}.")
    readings = (_read_details(verb, seat, rest.removeprefix(name)) for seat, name in fitting)
    return next(filter(None, readings), None)


def _read_details(verb: str, seat: int, details: str) -> Move | None:
    if verb == "ask" and (found := re.fullmatch(f" (hit|miss){_RANK}", details)):
        return Ask(seat, found[1] == "hit", _RANK_SPELLINGS.get(found[2]))
    if verb == "pair" and (found := re.fullmatch(f"{_RANK}(?: @ ?({_NUMBER}))?", details)):
        return Pair(seat, _RANK_SPELLINGS.get(found[1]), int(found[2]) if found[2] else None)
    if verb == "concede" and not details:
        return Concede(seat)
    if verb == "set" and (found := re.fullmatch(f" ([a-z]+)((?: {_NUMBER})*)", details)):
        match found[1], tuple(map(int, found[2].split())):
            case "pieces" | "landed" | "recounted" as how, spaces:
                return SetPieces(seat, spaces, how)
            case "hand", (cards,):
                return SetHand(seat, cards)
            case "houses", spaces:
                return SetHouses(seat, spaces)
            case "turn", ():
                return SetTurn(seat)
    return None
