"""All that a server keeps running for the cube game, made and closed together."""

from typing import Self

from companion.live.booth import Booth
from companion.live.camera import CameraService
from companion.live.session import NewReferee
from companion.live.uploads import Uploads
from companion.referee import Referee
from companion.table import Tables


class Studio:
    """Opens no camera and starts no thread until one is needed."""

    def __init__(self, tables: Tables, camera: CameraService | None = None, new_referee: NewReferee = Referee) -> None:
        self.camera = camera or CameraService(tables.store.folder)
        self.booth = Booth(tables, self.camera, new_referee)
        self.uploads = Uploads(tables)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.camera.close()
        self.uploads.close()
