"""What other processes can do to a server: kill it, race it for the games, or hold its port."""

import signal
import socket
import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random

from tests.board.players import new_game
from tests.store.serving import call, events, serving

KILLS = 6


def play_until_killed(url, revision, announced):
    with suppress(OSError, HTTPException):
        while True:
            action = {"lines": [f"set Ana pieces {revision % 40} 0 0"]}
            revision = call(f"{url}/actions", {"revision": revision, "action": action})["revision"]
            announced.append(revision)


def listen_until_killed(url, announced):
    with suppress(OSError, HTTPException, ValueError):
        for snapshot in events(f"{url}/events"):
            announced.append(snapshot["revision"])


def test_every_announced_turn_survives_kill_9_at_a_random_moment(tables, data_folder):
    game_id = tables.create("board", new_game()).id
    chance, announced = Random(0), [0]
    for _ in range(KILLS):
        with serving(data_folder) as (process, address):
            url = f"{address}/api/games/{game_id}"
            resumed = call(url)
            assert max(announced) <= resumed["revision"] <= max(announced) + 1
            announced.append(resumed["revision"])
            listener = threading.Thread(target=listen_until_killed, args=(url, announced))
            listener.start()
            threading.Timer(chance.uniform(0.02, 0.2), process.kill).start()
            play_until_killed(url, resumed["revision"], announced)
            listener.join()

    steps = tables.game(game_id).steps
    assert len(steps) >= max(announced) > 0
    assert [step.after.position.players[0].pieces[0] for step in steps] == [turn % 40 for turn in range(len(steps))]
    with closing(sqlite3.connect(data_folder / "games.sqlite3")) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_second_server_is_turned_away_but_other_commands_work(cli, data_folder):
    with serving(data_folder) as (_, address):
        call(f"{address}/api/games", {"game": "board", "setup": new_game()})
        second = cli("serve", "--no-browser", "--port", 0)
        assert second.exit_code == 1
        assert "already running" in second.stderr
        assert "Ana and Ben" in cli("games").stdout


def test_ctrl_c_stops_the_server_while_a_page_follows_a_game(tables, data_folder):
    game = tables.create("board", new_game())
    with serving(data_folder) as (process, address):
        stream = events(f"{address}/api/games/{game.id}/events")
        next(stream)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 0


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("--no-browser", "--port", port)
    assert result.exit_code == 1
    assert result.stderr == f"Error: Port {port} is in use by another program; choose another with --port.\n"
