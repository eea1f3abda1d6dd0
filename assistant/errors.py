"""The failures that a user can cause. Each message names the cause and what to do next."""


class AdjudicatorError(Exception):
    """The base of every expected failure. Whatever raised it has changed nothing."""


class InputError(AdjudicatorError):
    """Words, numbers or a file that cannot be understood, or that pass a stated limit."""


class UnknownNameError(InputError):
    """A name that matches nothing. The message offers the nearest that does."""


class RuleError(AdjudicatorError):
    """An action that the game's rules, or the actor's role, do not allow.

    `public` is the wording for players, where the full message would give away something that only the GM knows.
    """

    def __init__(self, message: str, public: str | None = None) -> None:
        super().__init__(message)
        self.public = public or message


class StorageError(AdjudicatorError):
    """A campaign file that cannot be read or written."""
