"""The policy of `cltune load`. It reads the evidence only afterwards, so that the program starts at once."""

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, extend_binary_map
from cltune.formats.evidence import read_evidence
from cltune.policy.base import Policy, recall


class Loading(Policy):
    def finish(self) -> None:
        assert self.store.path is not None
        try:
            evidence = read_evidence(self.store.path)
            for result in self.results:
                recall(result, evidence.get(result.id))
            extend_binary_map(binaries_path(self.store.path), self.store.binaries)
        except InputError as error:  # the table alone is enough to apply
            self.listener.warn(str(error))
