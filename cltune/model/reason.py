"""Why a launch, a row or a candidate was left alone. A reason explains an outcome, and never steers the code."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self


class Code(StrEnum):
    """The value is the JSON report's `reason_code`. Each `{}` of the sentence takes one of the reason's details."""

    sentence: str

    def __new__(cls, value: str, sentence: str = "{}") -> Self:
        code = str.__new__(cls, value)
        code._value_, code.sentence = value, sentence
        return code

    # The analysis found that the kernel may depend on how its work-items are grouped.
    GROUP_INDEXED = "group_indexed", "uses {}"
    SHARES_IN_GROUP = "shares_in_group", "uses {}"
    INLINE_ASSEMBLY = "inline_assembly", "uses inline assembly"
    ORDER_DEPENDENT = "order_dependent"
    UNKNOWN_CALL = "unknown_call", "calls {}, whose effect is not known"
    NOT_UNDERSTOOD = "not_understood"
    NO_SOURCE = (
        "no_source",
        "no source: the program was built from a binary; if it caches its binaries, clear that cache and run this "
        "again",
    )
    OPAQUE = (
        "opaque",
        "no single source: the program was linked from several parts, or made from an intermediate language",
    )

    # The analysis found that the kernel cannot be split, or that a scratch copy cannot contain its effects.
    READS_RANGE = "reads_range", "uses {}"
    SIDE_EFFECT = "side_effect", "calls {}, which a trial would repeat"
    PROGRAM_VARIABLE = "program_variable", "uses a writable program-scope variable, which a trial would change"
    FOREIGN_POINTER = "foreign_pointer", "follows pointers {}, which lead outside a scratch copy"

    # The launch could not be recorded or set up.
    NOT_READY = "not_ready", "its inputs were never ready in time (do they wait on a user event?)"
    QUEUE_BUSY = "queue_busy", "its inputs were never ready in time: earlier commands of its queue were still running"
    IN_CALLBACK = "in_callback", "it was enqueued from a callback, where cltune cannot wait for its inputs"
    UNKNOWN_ARGUMENT = "unknown_argument", "argument {} is {}"
    OVER_CAP = "over_cap", "its inputs would take the capture past its size cap; raise --max-size"
    UNREADABLE = "unreadable", "its inputs could not be read"
    UNWRITABLE = "unwritable", "its inputs could not be written: the disk is full, or a file-size limit is set"
    NOT_RECORDED = "not_recorded", "its inputs were not recorded"
    NO_PROGRAM = "no_program", "neither its source nor a binary for this device was recorded"
    REQUIRED_SIZE = "required_size", "the kernel requires one local size"
    ONE_ITEM = "one_item", "it has one work-item"
    TASK = "task", "it is a task, which has one work-item"
    COMMAND_BUFFER = "command_buffer", "it runs in a command buffer, which cltune does not change"
    RECORDABLE_QUEUE = "recordable_queue", "it goes to a recordable queue, whose enqueues cltune does not change"
    NO_DEVICE = "no_device", "cltune's own loader does not list its device, {}"
    BUILD_FAILED = "build_failed"
    UNCOPIABLE = "uncopiable", "its arguments share memory in a way that copies of them cannot"
    TOO_MANY_PATTERNS = "too_many_patterns", "its calls have more than {} patterns of arguments"
    SELF_TUNING = "self_tuning", "the program tries several local sizes itself, and a row would mislead it"
    NO_MEMORY = "no_memory", "too little device memory for {}"

    # Its trials gave no answer.
    OWN_LAUNCH_FAILED = "own_launch_failed", "the program's own launch does not run on copies: {}"
    OUT_OF_BOUNDS = "out_of_bounds", "it reaches outside its arguments"
    UNREPEATABLE = "unrepeatable", "its output differs between two runs of the program's own choice"
    NO_OUTPUT = "no_output", "it changed nothing on these inputs, so no size can be verified"
    TRIAL_FAILED = "trial_failed", "a trial failed ({})"
    NO_CANDIDATE_RAN = "no_candidate_ran", "no other size could be tried: {}"
    WORKER_LOST = "worker_lost", "no worker with its kind of device was left"
    WORKERS_DIED = "workers_died", "it was running on each of several workers when they died"
    INTERNAL_ERROR = "internal_error", "cltune itself failed ({}); -v shows where"

    # One configuration does not work.
    WRONG_DIMENSIONS = "wrong_dimensions", "it does not fit a launch of {} dimension(s)"
    TOO_MANY_ITEMS = "too_many_items", "the kernel's limit is {} items"
    AXIS_TOO_LARGE = "axis_too_large", "the device's limit along {} is {}"
    DOES_NOT_DIVIDE = "does_not_divide", "it does not divide {}"
    EVENT_IS_TIMED = (
        "event_is_timed",
        "it is split, and on a queue with profiling the event would give the times of one part only",
    )
    UNEVEN_GROUPS = "uneven_groups", "the program's own local size does not divide the global size"
    UNWRAPPABLE = "unwrappable", "no wrapper can be made for it: {}"
    WRAPPER_NOT_LOADED = "wrapper_not_loaded", "its wrapper could not be used ({})"
    WRAPPER_NOT_BUILT = (
        "wrapper_not_built",
        "its wrapper is damaged, or not built for this driver; `cltune env TABLE` builds it",
    )
    NO_RULES_FILE = "no_rules_file", "it needs a wrapper, which is not in the file {} beside the table"
    NO_WRAP = "no_wrap", "its row needs a wrapper, and wrappers are turned off"
    UNSPLITTABLE = "unsplittable", "the kernel cannot be split: it {}"
    REFUSED = "refused", "the driver refuses it ({})"
    OUTPUT_DIFFERS = "output_differs", "its output differs from that of the program's own choice"
    OTHER_CODE = "other_code", "it changes how the kernel is compiled, and {}"
    UNPROVEN = "unproven", "it cannot be shown to hold for other calls: {}"
    BEYOND_LOCAL_MEMORY = "beyond_local_memory", "its group may be too large for the kernel's local memory"
    TOO_MUCH_LOCAL = "too_much_local", "it needs more local memory than the device has"
    GIVEN_UP = "given_up", "it was {} times as slow as the leader on a part of the launch, and was given up"
    NO_TIME = "no_time", "the driver's timer gave no usable time"
    FALSE_TIME = "false_time", "the wall clock contradicts the time that its events give"
    CRASHED = "crashed", "it crashed ({})"
    HUNG = "hung", "it hung (no answer in {} s)"
    CONTEXT_LOST = "context_lost", "it made the driver lose its context"
    NEAR_FATAL_SIZE = "near_fatal_size", "it was not tried, since several sizes as large crashed or hung"

    # A faster size was found, and not kept.
    LOSES_ON_OTHER_CALLS = "loses_on_other_calls", "{} was faster for some of its calls, but not over all of them"
    CONTRADICTED = "contradicted", "its trials took {} times as long as its calls in the program, so they tell nothing"
    DID_NOT_LAST = "did_not_last", "{} was faster only for a while, on a busy machine"

    # A wrapper would not pay.
    ONLY_WRAPPABLE = "only_wrappable", "{}, and {}"
    INTERLEAVING_LOST = "interleaving_lost", "interleaving its work-items gains nothing"
    TOO_BRIEF = "too_brief", "it is too brief for a wrapper to pay"
    WRAPPER_DOES_NOT_PAY = (
        "wrapper_does_not_pay",
        "a wrapper is {} times as fast, but it takes {} calls to repay loading it",
    )
    SIZE_DOES_NOT_PAY = (
        "size_does_not_pay",
        "{} is {} times as fast, but it takes {} calls to repay the driver's compile of that size",
    )

    # Its parameters gave nothing.
    UNFIT_SPACE = "unfit_space", "its parameters do not fit this launch: {}"
    NO_LEGAL_POINT = "no_legal_point", "no point of its parameters is legal at this shape"
    NEEDS_ITS_GROUPS = (
        "needs_its_groups",
        "every other number of work-groups changes its output, as when the host reads a result from each group",
    )
    NO_POINT_PASSED = "no_point_passed", "no other point of its parameters passed: {}"
    POINT_LOST = "point_lost", "its stored parameters no longer win; give --params to search them again"

    # Its kernel has many shapes.
    LEFT_TO_RULE = "left_to_rule", "only the costliest of its kernel's many shapes get a row, and {}"

    # What the user asked for.
    FILTERED = "filtered", "left out by --only or --skip"
    NO_CONFIG_ID = "no_config_id", "the operator has no config id"
    ID_TOO_LONG = "id_too_long", "its id is longer than the {} characters that a table holds"
    OVER_BUDGET = "over_budget", "over budget"
    UNFINISHED = "unfinished", "it was tried, but its search was not finished; the next `cltune run` goes on"
    CUT_SHORT = "cut_short", "the budget cut its search short"
    NOT_TRIED = "not_tried", "it was not tried, since the run was interrupted"
    PROVISIONAL = "provisional", "its later calls differ and were not tried; the next `cltune run` takes it up"
    NOT_RETUNED = "not_retuned", "not retuned: {}"

    # What became of its row.
    NO_ROW = "no_row", "no row"
    NEEDS_WRAPPER = "needs_wrapper", "it {}, so only a wrapper could change it"
    NO_ROW_AS_BEFORE = "no_row_as_before", "no row ({}: {})"
    OTHER_CALLS = "other_calls", "no row for calls with these arguments, or under these settings of the driver"
    FALLBACK = "fallback", "its row's wrapper is for other values or another driver, or is not built"
    BORROWED = "borrowed", "the row of {}"
    ROW_OUTDATED = (
        "row_outdated",
        "its row is withheld, since an earlier release verified it less strictly; run `cltune run` once",
    )
    RULE_STANDS_ASIDE = "rule_stands_aside", "no row, and its rule expects no gain at this shape"
    ROW_IS_DUE = "row_is_due", "no row for its calls, though it could be tuned"
    ROW_IS_STALE = "row_is_stale", "no row for the kernel as it is now: it changed after its row was tuned"
    ROW_OF_PINNED_KERNEL = "row_of_pinned_kernel", "{} is illegal: the kernel is pinned ({})"
    ROW_NOT_APPLIED = "row_not_applied", "row {} was not applied: {}"
    ROW_ILLEGAL = "row_illegal", "{} is illegal: {}"
    ROW_CHANGES_OUTPUT = "row_changes_output", "{} changes the output"
    ROW_SLOWER_IN_PROGRAM = "row_slower_in_program", "in the program, {} is {} slower than the program's own choice"
    ROW_SLOWER = "row_slower", "{} is {} slower than the program's own choice"

    UNCLASSIFIED = "unclassified"
    """A file gave a sentence with no code, or with a code that this release does not know."""


@dataclass(frozen=True, init=False)
class Reason:
    code: Code
    details: tuple[object, ...]

    def __init__(self, code: Code, *details: object) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "details", details)

    def __str__(self) -> str:
        return self.code.sentence.format(*self.details)


class StoredReason(Reason):
    """A reason that was read from a file, whose one detail is its whole sentence."""

    def __str__(self) -> str:
        return str(self.details[0])
