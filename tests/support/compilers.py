"""Compilers for the analysis that need no driver."""

from uuid import uuid4


class StandIn:
    """A compiler of hardware that we lack, with just these macros."""

    ambient_options = ()
    shares_struct_parameters = False
    miscompiles_nested_loops = False

    def __init__(self, **defined):
        self.defined, self.identity, self.asked = defined, str(uuid4()), []

    def expand(self, names, options):
        self.asked.append((list(names), options))
        return {name: self.defined.get(name) for name in names}
