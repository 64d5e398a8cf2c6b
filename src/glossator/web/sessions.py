"""A browser's proof that it gave the token.

Browsers send a cookie to every port of a host, so it must not be the token itself. It is signed with the token, and so
outlasts a restart.
"""

import hmac
import secrets

COOKIE = "glossator"


def matches(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())


class Sessions:
    def __init__(self, token: str) -> None:
        self.token = token
        self._ended: set[str] = set()

    def begin(self) -> str:
        return self._signed(secrets.token_hex(16))

    def admits(self, cookie: str) -> bool:
        return matches(cookie, self._signed(cookie.partition(".")[0])) and cookie not in self._ended

    def end(self, cookie: str) -> None:
        if self.admits(cookie):
            self._ended.add(cookie)

    def _signed(self, name: str) -> str:
        return f"{name}.{hmac.digest(self.token.encode(), name.encode(), 'sha256').hex()}"
