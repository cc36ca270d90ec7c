"""What a configuration costs the host at each call. No event shows it, but the program pays it."""

from collections.abc import Callable

from cltune.model.configuration import Configuration
from cltune.model.split import part_count
from cltune.search.sampler import Baseline

# By choice: about what one more enqueue costs.
PART_NS = 5_000
# From `benchmarks/overheads.py`: what passing the arguments on to a wrapper costs, between the layer and the hook.
_WRAPPER_NS = 1_500

LaunchOverhead = Callable[[Configuration], float]


def launch_overhead(baseline: Baseline) -> LaunchOverhead:
    def overhead_ns(configuration: Configuration) -> float:
        if configuration.split:
            return PART_NS * (part_count(baseline.global_size, configuration.local) - 1)
        return _WRAPPER_NS if configuration.wrapper else 0

    return overhead_ns
