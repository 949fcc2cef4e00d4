"""The secret that makes a browser or a script the host. Other accounts on the computer cannot read it."""

import hashlib
import hmac
import secrets
from pathlib import Path

from werkzeug.datastructures import Authorization
from werkzeug.http import parse_cookie

from companion.errors import CompanionError

FILE = "host.key"
_SHORTEST = 16  # characters; a shorter file is damaged


class HostKey:
    def __init__(self, folder: Path) -> None:
        """Makes the key if there is none, so deleting its file signs every browser out."""
        path = folder / FILE
        try:
            path.touch(mode=0o600)
            self.value = path.read_text("ascii", "ignore").strip()
            if len(self.value) < _SHORTEST:
                self.value = secrets.token_urlsafe(32)
                path.write_text(self.value, "ascii")
        except OSError as error:
            raise CompanionError(f"The host's key cannot be kept in {folder} ({error.strerror}).") from error
        # A browser shares its cookies between ports, so two companions need two names.
        self.cookie = f"host-{hashlib.sha256(self.value.encode()).hexdigest()[:8]}"
        self._passes: set[str] = set()

    def is_in(self, authorization: str | None, cookies: str | None) -> bool:
        """Whether a request with these two headers has the key."""
        bearer = Authorization.from_header(authorization)
        offered = (bearer and bearer.type == "bearer" and bearer.token, parse_cookie(cookies).get(self.cookie))
        return any(each and self._is(each) for each in offered)

    def new_pass(self) -> str:
        """Stands for the key once. It is for a browser's command line, which every account can read."""
        self._passes.add(made := secrets.token_urlsafe(32))
        return made

    def redeem(self, offered: str) -> bool:
        """Whether it is the key, or a pass that has not been used."""
        try:
            self._passes.remove(offered)
        except KeyError:
            return self._is(offered)
        return True

    def _is(self, offered: str) -> bool:
        return hmac.compare_digest(offered.encode(errors="replace"), self.value.encode())
