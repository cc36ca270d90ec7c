"""Hears how a session is getting on."""

from cltune.model.launch import Launch


class Listener:
    """This one ignores it all."""

    def reached(self, done: int, total: int) -> None:
        """Of the launches that have been seen, so many need no more work."""

    def started(self, launch: Launch, is_probe: bool = False) -> None: ...

    def finished(self) -> None: ...

    def warn(self, text: str) -> None: ...
