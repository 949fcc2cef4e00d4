"""Learning from games: the analysis of a review, puzzles, and each player's results."""

from datetime import datetime

from flask import Blueprint, render_template, request

from companion.errors import Refusal
from companion.store import Json
from companion.table import players
from companion.table.cube import analysis, exploring, puzzles
from companion.web.access import for_guests
from companion.web.context import game_of_kind, tables

PAGE_SIZE = 25  # of a player's games

blueprint = Blueprint("study", __name__)


@blueprint.get("/api/cube/<int:game_id>/analysis")
@for_guests
def analyse(game_id: int) -> Json:
    return analysis.of_game(game_of_kind(game_id, "cube"), request.args.get("last", type=int))


@blueprint.get("/puzzles")
def puzzle_page() -> str:
    return render_template("study/puzzles.html")


@blueprint.get("/api/puzzles")
def own_puzzles() -> Json:
    return {"puzzles": puzzles.from_games(tables())}


@blueprint.get("/api/puzzles/<name>")
def puzzle(name: str) -> Json:
    return puzzles.shown(puzzles.find(tables(), name))


@blueprint.get("/api/puzzles/<name>/ways/<int:cell>")
def puzzle_ways(name: str, cell: int) -> Json:
    posed = puzzles.find(tables(), name)
    return {"ways": exploring.ways(posed.state, posed.position(request.args.getlist("move")), cell)}


@blueprint.get("/api/puzzles/<name>/verdict")
def puzzle_verdict(name: str) -> Json:
    return puzzles.judge(puzzles.find(tables(), name), request.args.getlist("move"))


@blueprint.get("/api/puzzles/<name>/solution")
def puzzle_solution(name: str) -> Json:
    return {"story": puzzles.solution(puzzles.find(tables(), name), request.args.getlist("move"))}


@blueprint.get("/api/players")
def known_names() -> Json:
    return {"names": players.known_names(tables().store)}


@blueprint.get("/players")
def player_page() -> str:
    """Everyone, or with `?name=` one player. A name may hold anything, so it is no part of the path."""
    store, name = tables().store, request.args.get("name")
    if name is None:
        since = None if "all" in request.args else players.start_of_tonight(datetime.now())
        standings = players.standings(players.players(store, since).values())
        return render_template("study/players.html", standings=standings, is_tonight=since is not None)
    everyone = players.players(store)
    if name.casefold() not in everyone:
        raise Refusal("not-found", "Nobody of that name has played here.")
    player, before = everyone[name.casefold()], request.args.get("before", type=int)
    games = [played for played in player.games if before is None or played.game.id < before]
    return render_template("study/player.html", player=player, games=games[:PAGE_SIZE], more=len(games) > PAGE_SIZE)
