"""Hears how a session is getting on."""

from cltune.model.launch import Launch


class Listener:
    """This one ignores it all."""

    def expect(self, count: int) -> None:
        """That many more launches are about to have their trials."""

    def started(self, launch: Launch) -> None: ...

    def finished(self) -> None: ...

    def warn(self, text: str) -> None: ...
