from tests.cube_game.conftest import app, camera_game, referee, rig, services, webcams

__all__ = ["app", "camera_game", "referee", "rig", "services", "webcams"]
