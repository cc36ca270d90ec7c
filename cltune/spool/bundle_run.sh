#!/bin/sh
# run COMMAND...   runs a program with this folder's launches
# run --variables  prints the variables that do the same, for a container or a service
#
# A variable that is assigned here may be one of the program's own, so only subshells have any.

if [ $# = 0 ]; then
    echo "usage: $0 COMMAND [ARGUMENT...], or $0 --variables" >&2
    exit 2
fi

# Prints the folder that holds this script.
cltune_folder() (
    script=$(readlink -f -- "$1" 2>/dev/null) || script=$1
    case $script in /*) ;; *) script=./$script ;; esac
    cd -P -- "${script%/*}/" && pwd -P
)

# Prints a list with colons, less any library of cltune's, and with a colon after each entry.
cltune_others() (
    IFS=:
    set -f
    for entry in $1; do
        case $entry in
        '' | _loader.so | */cltune/*/_layer*.so | */cltune/*/_loader*.so) ;;
        *) printf '%s:' "$entry" ;;
        esac
    done
)

# Prints the libraries that this command might load.
cltune_libraries() (
    set +ef
    /sbin/ldconfig -p
    ldd "$(command -v -- "$1")"
    IFS=:
    for folder in ${LD_LIBRARY_PATH-} /usr/local/cuda*/lib64; do printf '%s\n' "$folder"/lib*.so*; done
)

# Reads lines that name OpenCL libraries, and prints those that never read OPENCL_LAYERS.
cltune_without_layers() (
    while read -r line; do
        line=${line#*"=> "}
        line=${line%" (0x"*}
        if [ -f "$line" ] && ! grep -q OPENCL_LAYERS "$line"; then printf '%s\n' "$line"; fi
    done
)

# CUDA's OpenCL library and vendors' own ignore layers, and LD_AUDIT then puts the layer in front.
cltune_needs_front() (
    case ${CLTUNE_FRONT-} in always) exit 0 ;; never) exit 1 ;; esac
    names='/lib(OpenCL|[Mm]ali|GLES_mali|PVROCL)[^/]*\.so'
    [ -n "$(cltune_libraries "$1" 2>/dev/null </dev/null | grep -E "$names" | cltune_without_layers)" ]
)

# glibc passes over an entry of LD_AUDIT that has 255 bytes or more.
cltune_is_too_long() { printf '%s\n' "$1" | LC_ALL=C grep -qE '.{255}'; }

# Takes the command, a variable's name and its value.
cltune_set() {
    if [ "$1" = --variables ]; then printf '%s=%s\n' "$2" "$3"; else export "$2=$3"; fi
}

# Takes the command and the folder of libraries. See loading.py in cltune for the reasons for the workarounds.
cltune_set_front() {
    case $(uname -m)-$(getconf GNU_LIBC_VERSION 2>/dev/null) in
    aarch64-*2.[12]? | aarch64-*2.3[0-4]) cltune_set "$1" LD_BIND_NOW 1 ;;
    esac
    cltune_set "$1" GLIBC_TUNABLES "glibc.rtld.optional_static_tls=4096${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}"
    if cltune_is_too_long "$2/_loader.so"; then
        cltune_set "$1" LD_LIBRARY_PATH "${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$2"
        cltune_set "$1" LD_AUDIT "$(cltune_others "${LD_AUDIT-}")_loader.so"
    else
        cltune_set "$1" LD_AUDIT "$(cltune_others "${LD_AUDIT-}")$2/_loader.so"
    fi
}

# Takes the command, the bundle and its folder of libraries.
cltune_set_all() {
    unset CLTUNE_PLAN
    cltune_set "$1" CLTUNE_LAYERS "$(cltune_others "${OPENCL_LAYERS-}")$3/_layer.so"
    cltune_set "$1" OPENCL_LAYERS "$(cltune_others "${OPENCL_LAYERS-}")$3/_layer.so"
    cltune_set "$1" CLTUNE_BUNDLE "$2"
    if grep -q '^template.[^	]*_nvidia-' "$2/plan"; then cltune_set "$1" CLESPERANTO_NO_CACHE 1; fi
    if cltune_needs_front "$1"; then cltune_set_front "$1" "$3"; fi
}

# Takes the command, the bundle and the kind of processor. The program runs as it is on another kind, from a path with
# a colon, and while cltune itself runs it.
cltune_prepare() {
    if [ -r "$2/cltune/$3/_layer.so" ] && [ "${2#*:}" = "$2" ] && [ -z "${CLTUNE_SPOOL-}" ]; then
        cltune_set_all "$1" "$2" "$2/cltune/$3"
    elif [ -n "${CLTUNE_VERBOSE-}" ]; then
        printf 'cltune: %s has no layer that can be used here, so launches are left as they are\n' "$2" >&2
    fi
}

cltune_prepare "$1" "$(cltune_folder "$0")" "$(uname -m)"
if [ "$1" != --variables ]; then exec "$@"; fi
