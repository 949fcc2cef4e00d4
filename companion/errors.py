"""Errors meant for people. Each holds one sentence that can be shown as it is."""


class CompanionError(Exception):
    """Something that the user can understand and mend; commands and pages show it without a traceback."""

    code = "error"

    def __reduce__(self) -> tuple[object, ...]:
        """Lets an error come back from a worker process, whatever its class's constructor takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class Refusal(CompanionError):
    """A request that was turned down and changed nothing. Programs match on `code`, which is stable."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
