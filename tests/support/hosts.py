"""Being the host: every data folder of the tests gets the same key."""

from companion.web import create_app
from companion.web.host_key import FILE

KEY = "the-key-of-the-tests"
AS_HOST = {"Authorization": f"Bearer {KEY}"}


def keyed(folder):
    folder.mkdir(exist_ok=True)
    (folder / FILE).write_text(KEY)
    return folder


def app_for(tables, services=None):
    """With phones let in, though its servers still listen on loopback only."""
    keyed(tables.store.folder)
    app = create_app(tables, services)
    app.config.update(TESTING=True, PHONE_PORT=8643)
    return app


def host_client(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = AS_HOST["Authorization"]
    return client
