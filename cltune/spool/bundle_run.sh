#!/bin/sh
# run COMMAND...   runs a program with this folder's launches
# run --variables  prints the variables that do the same, for a container or a service
if [ $# = 0 ]; then
    echo "usage: $0 COMMAND [ARGUMENT...], or $0 --variables" >&2
    exit 2
fi
script=$(readlink -f -- "$0" 2>/dev/null) || script=$0
case $script in */*) ;; *) script=./$script ;; esac
bundle=$(CDPATH='' cd -- "${script%/*}/" && pwd -P)
libraries=$bundle/cltune/$(uname -m)

# Prints a list with colons, less any library of cltune's, and with a colon after each entry.
others() (
    IFS=:
    set -f
    for entry in $1; do
        case $entry in '' | */cltune/*/_layer*.so | */cltune/*/_loader*.so) ;; *) printf '%s:' "$entry" ;; esac
    done
)

# CUDA's OpenCL library and vendors' own never read OPENCL_LAYERS, and LD_AUDIT then puts the layer in front.
ignores_layers() {
    {
        /sbin/ldconfig -p
        ldd "$(command -v -- "$1")"
        IFS=:
        for folder in $LD_LIBRARY_PATH /usr/local/cuda*/lib64; do printf '%s\n' "$folder"/lib*.so*; done
    } 2>/dev/null </dev/null | grep -E '/lib(OpenCL|[Mm]ali|GLES_mali|PVROCL)[^/]*\.so' | {
        while read -r line; do
            line=${line#*=> }
            line=${line% (0x*}
            if [ -f "$line" ] && ! grep -q OPENCL_LAYERS "$line"; then exit 0; fi
        done
        exit 1
    }
}

# The program runs as it is on another kind of processor, from a path with a colon, and while cltune itself runs it.
names=
if [ -r "$libraries/_layer.so" ] && [ "${bundle#*:}" = "$bundle" ] && [ -z "$CLTUNE_SPOOL" ]; then
    unset CLTUNE_PLAN
    OPENCL_LAYERS=$(others "$OPENCL_LAYERS")$libraries/_layer.so
    export OPENCL_LAYERS CLTUNE_LAYERS="$OPENCL_LAYERS" CLTUNE_BUNDLE="$bundle"
    names="OPENCL_LAYERS CLTUNE_LAYERS CLTUNE_BUNDLE"
    if grep -q '^template.[^	]*_nvidia-' "$bundle/plan"; then
        export CLESPERANTO_NO_CACHE=1
        names="$names CLESPERANTO_NO_CACHE"
    fi
    if [ "$CLTUNE_FRONT" = always ] || { [ "$CLTUNE_FRONT" != never ] && ignores_layers "$1"; }; then
        LD_AUDIT=$(others "$LD_AUDIT")$libraries/_loader.so
        export LD_AUDIT GLIBC_TUNABLES="glibc.rtld.optional_static_tls=4096${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}"
        names="$names LD_AUDIT GLIBC_TUNABLES"
        # See loading.py in cltune for the reasons for these two workarounds.
        case $(uname -m)-$(getconf GNU_LIBC_VERSION 2>/dev/null) in aarch64-*2.[12]? | aarch64-*2.3[0-4])
            export LD_BIND_NOW=1
            names="$names LD_BIND_NOW"
            ;;
        esac
    fi
elif [ -n "$CLTUNE_VERBOSE" ]; then
    echo "cltune: $bundle has no layer that can be used here, so launches are left as they are" >&2
fi

if [ "$1" = --variables ]; then
    for name in $names; do eval "printf '%s=%s\n' $name \"\$$name\""; done
    exit
fi
exec "$@"
