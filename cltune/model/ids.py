"""Launch ids and device targets. docs/formats.md specifies them for the C layer too."""

import hashlib
import re

from cltune.model.configuration import Size, size_text

_MALI_TARGETS = (
    "t600 t700 t800 g31 g51 g51big g51lit g52 g52lit g57 g68 g71 g72 g76 g77 g78 g78ae g310 g510 g610 g615 g620 g710 "
    "g715 g720"
)
POCL = "Portable Computing Language"
INTEL_CPU = "Intel(R) OpenCL"

ADRENO = "QUALCOMM Adreno(TM)"
_GPU_TARGET = re.compile(
    r"[gt][0-9]+[a-z]*\Z|5th Gen|midgard|intel-(u?hd|iris|arc|graphics|data)|.*(nvidia|adreno|mali|gfx|radeonsi)"
)
_SUFFIX = re.compile(r"_([^_]+)_MP[0-9]+$")
_SHAPED = re.compile(r"(.+)_([0-9]+(?:x[0-9]+){0,2})(_[^_]+_MP[0-9]+)")
_DEFAULT_ID = re.compile(r"[^ ]+_[0-9a-f]{12}_[0-9x]+_[^_]+_MP[0-9]+")


def device_name(name: str, version: str) -> str:
    """Qualcomm's older drivers give every Adreno one name, and state the model only in the device's version."""
    model = re.search(r"Adreno\(TM\) ([-A-Za-z0-9]{1,32})", version) if name == ADRENO else None
    return f"{name} ({model[1]})" if model else name


def device_target(platform: str, device: str) -> str:
    for brand in ("Mali-", "Immortalis-"):
        if brand in device:
            return _arm_target(device.partition(brand)[2])
    # A slug leaves out what is in brackets, but these drivers state the model there. Mesa goes on with versions.
    for model_in_brackets in (
        rf"(.*?{re.escape(ADRENO)} )\((.*)",
        r"()zink[^(]*\((.*)",
        r"(.*?)\((radeonsi, [^,]*).*",
    ):
        if parts := re.fullmatch(model_in_brackets, device):
            return _general_target(platform, f"{parts[1]} {parts[2]}")
    return _general_target(platform, device)


def former_target(platform: str, device: str) -> str:
    """The target in tables that are older than Arm's names of 2025, and than models in brackets."""
    if "Mali-" not in device:
        return _general_target(platform, device)
    model = device.partition("Mali-")[2].lower()
    known = [target for target in _MALI_TARGETS.split() if model.startswith(target)]
    return max(known, key=len, default="midgard" if model.startswith("t") else "valhall")


def _arm_target(model: str) -> str:
    """Arm Compute Library looks for the whole word, and then for its letters and digits without the variant."""
    targets = {target.upper(): target for target in _MALI_TARGETS.split()}
    words = re.match(r"([A-Za-z]*[0-9]*)\w*", model, re.ASCII)
    assert words
    return targets.get(words[0]) or targets.get(words[1]) or ("midgard" if model.startswith("T") else "5th Gen")


def _general_target(platform: str, device: str) -> str:
    if platform == POCL:  # its names start with its own driver and LLVM's processor, which change with its version
        driver, name = "pocl", _slug(re.sub(r"^(?:[a-z0-9_]+-)+", "", device))
    else:
        driver, name = _slug(platform).partition("-")[0], _slug(device)
    return (name if name.partition("-")[0] == driver else f"{driver}-{name}").strip("-") or "unknown"


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", re.sub(r"\([^)]*\)", " ", name)).strip("-").lower()


def default_config_id(kernel: str, program_digest: str, global_size: Size, own_local: Size | None) -> str:
    digest = hashlib.sha256(f"{program_digest};{size_text(own_local or ())}".encode()).hexdigest()
    return f"{kernel}_{digest[:12]}_{size_text(global_size)}"


def target_of(launch_id: str) -> str | None:
    """None for the oldest of Arm's ids, which name no device."""
    suffix = _SUFFIX.search(launch_id)
    return suffix[1] if suffix else None


def is_surely_gpu(target: str) -> bool:
    """A table does not hold its devices' types, so without a driver to ask there is only the name."""
    return bool(_GPU_TARGET.match(target))


def is_surely_cpu(target: str) -> bool:
    return target.startswith(("pocl-", "intel-")) and not is_surely_gpu(target)


def device_kind_of(launch_id: str) -> str | None:
    """The target with its compute units."""
    suffix = _SUFFIX.search(launch_id)
    return suffix[0][1:] if suffix else None


def without_units(launch_id: str) -> str:
    return launch_id.rstrip("0123456789")


def units_of(launch_id: str) -> int:
    return int(launch_id[len(without_units(launch_id)) :] or 0)


def family_and_shape(launch_id: str) -> tuple[str, Size] | None:
    """What the shapes of one kernel on one device have in common, and this one's global size."""
    parts = _SHAPED.fullmatch(launch_id)
    return (parts[1] + parts[3], tuple(map(int, parts[2].split("x")))) if parts else None


def spelled_size(launch_id: str) -> Size | None:
    """The global size in an id that cltune gave. An operator's or Arm's id says nothing of the launch."""
    return parts[1] if _DEFAULT_ID.fullmatch(launch_id) and (parts := family_and_shape(launch_id)) else None
