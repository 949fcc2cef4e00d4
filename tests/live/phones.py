from companion.web.tickets import CAMERA, cookie_name, ticket


def camera_cookie(game):
    """What a phone holds once it has scanned the game's camera code."""
    return {"name": cookie_name(game.id, CAMERA), "value": ticket(game, CAMERA)}
