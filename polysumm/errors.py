"""The one error that users are meant to see."""


class PolysummError(ValueError):
    """Bad input or settings. The message is one line that names the file, the place and the cause."""
