"""Compiles a table into a plan."""

from collections.abc import Mapping

from cltune.model.configuration import Configuration
from cltune.model.ids import family_and_shape
from cltune.model.plan import Step


def compile_steps(rows: Mapping[str, Configuration]) -> dict[str, Step]:
    """A row whose id spells no global size belongs to an operator or to Arm's library, and gets no step here."""
    steps = {}
    for launch_id, row in rows.items():
        if parts := family_and_shape(launch_id):
            steps[launch_id] = Step.of(row, parts[1])
    return steps
