"""All that a server keeps running for the cube game, made and closed together."""

from typing import Self

from companion.live.camera_games import CameraGames
from companion.live.lending import Cameras
from companion.live.recorder import Recorders
from companion.live.session import NewReferee
from companion.live.uploads import Uploads
from companion.live.video_games import VideoGames
from companion.referee import Referee
from companion.table import Tables


class LiveServices:
    """Opens no camera and starts no thread until one is needed. Only the one server of a data folder enters it."""

    def __init__(self, tables: Tables, cameras: Cameras | None = None, new_referee: NewReferee = Referee) -> None:
        self.cameras = cameras or Cameras(tables.store.folder)
        self.recorders = Recorders()
        self.games = CameraGames(tables, self.cameras, self.recorders, new_referee)
        self.uploads = Uploads(tables.store.folder)
        self.videos = VideoGames(tables, self.uploads, self.recorders)

    def forget(self, game_id: int) -> None:
        """For a game that is about to be deleted."""
        self.games.let_go(game_id)
        self.videos.stop(game_id)
        self.recorders.forget(game_id)

    def __enter__(self) -> Self:
        self.videos.clear_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.cameras.close()
        self.videos.close()
        self.uploads.close()
