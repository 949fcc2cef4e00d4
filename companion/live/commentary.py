from companion.live.status import Requests
from companion.referee import Status
from companion.store import Json


class Commentary(Requests):
    def describe(self, status: Status) -> Json:
        return {"request": self.standing}
