from companion.live.calibrating import profile_folder
from companion.live.camera_games import DEMO_FILM

__all__ = ["DEMO_FILM", "profile_folder"]
