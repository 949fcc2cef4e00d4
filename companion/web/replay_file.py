"""A game as one HTML file, which needs no server: the review page, with its scripts, its styles and the game inside."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from companion.store import Json, Store
from companion.table import Game
from companion.table.details import details_of
from companion.table.exports import EXPORTS, HTML_START, Export, whole_game

_WEB = Path(__file__).parent
_IMPORT = re.compile(r'^(import |(?:import|export) [{*\w][^";=]*? from )"(\.[^"]+)"', re.MULTILINE)
_STAND_INS = {"api.js": "saved-api.js"}


def exports(pictures: bool = False) -> dict[str, Export]:
    """Every form of export. `pictures` is for this one."""
    return EXPORTS | {"html": Export("html", "text/html", partial(_write, pictures=pictures))}


def _write(game: Game[Any], store: Store | None, pictures: bool) -> str:
    whole = whole_game(game)
    jpegs = store.pictures(game.id) if store and pictures else {}
    saved = {
        "game": whole | {"review": _for_anyone(whole["review"], has_pictures=bool(store and pictures))},
        "pictures": {revision: _data_url("image/jpeg", jpeg) for revision, jpeg in jpegs.items()},
    }
    templates = Environment(loader=FileSystemLoader(_WEB / "templates"), autoescape=True)
    templates.globals.update(saved=saved, on_host=lambda: False, static=_static, import_map=_import_map)
    page = templates.get_template(f"{game.kind.name}/review.html")
    return HTML_START + page.render(game=game, details=details_of(game), record=EXPORTS["record"].write(game)) + "\n"


def _for_anyone(review: Json, has_pictures: bool) -> Json:
    """Without the hands that a finished game opens, or the stickers that the camera saw. Advice needs the server."""
    if "turns" in review:
        return review | {"turns": [turn | {"hands": None} for turn in review["turns"]]}
    return review | {"may_be_advised": False} | ({} if has_pictures else {"stickers": {}})


def _static(path: str) -> str:
    return (_WEB / "static" / path).read_text(encoding="utf-8")


def _import_map(*entries: str) -> Json:
    """A module in a `data:` address has no folder, so each is imported by its path from `static/js`."""
    sources: dict[str, str] = {}
    _gather(entries, sources)
    return {"imports": {name: _data_url("text/javascript", source.encode()) for name, source in sources.items()}}


def _gather(names: Iterable[str], sources: dict[str, str]) -> None:
    for name in names:
        if name not in sources:
            sources[name], imported = _relinked(name)
            _gather(imported, sources)


def _relinked(name: str) -> tuple[str, list[str]]:
    imported = []

    def relink(found: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2])))
        return f'{found[1]}"{imported[-1]}"'

    return _IMPORT.sub(relink, _static(f"js/{_STAND_INS.get(name, name)}")), imported


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
