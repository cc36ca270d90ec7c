#!/usr/bin/env bash
# make_sysroot.sh FOLDER WHEEL unpacks Debian's arm64 packages into the folder, and installs the aarch64 wheel there.
# It needs no root, and leaves this machine's own packages and package lists alone.
set -euo pipefail
# Debian 13 has Arm Compute Library 24.11.
suite=trixie python=3.13 gcc=14 glibc=41
packages=(libarm-compute-dev "libstdc++-$gcc-dev" ocl-icd-opencl-dev pocl-opencl-icd "python$python")
for tool in apt-get qemu-aarch64 aarch64-linux-gnu-g++; do
    command -v $tool >/dev/null || { echo "no $tool; on Debian: apt install qemu-user g++-aarch64-linux-gnu" >&2; exit 1; }
done
mkdir -p "$1"
root=$(realpath "$1")

if [ "$(cat "$root/unpacked" 2>/dev/null)" != "$suite ${packages[*]}" ]; then
    apt=$root/apt
    mkdir -p "$apt"/{lists/partial,archives/partial,none}
    touch "$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${MIRROR:-http://deb.debian.org/debian} $suite main" \
        > "$apt/sources.list"
    cat > "$apt/apt.conf" <<END
APT { Architecture "arm64"; Architectures { "arm64"; }; };
Dir { State "$apt"; State::status "$apt/status"; Cache "$apt"; };
Dir::Etc { SourceList "$apt/sources.list"; SourceParts "$apt/none"; Parts "$apt/none"; };
END
    APT_CONFIG=$apt/apt.conf apt-get update -qq
    APT_CONFIG=$apt/apt.conf apt-get install -qq --download-only --no-install-recommends "${packages[@]}"
    for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    ln -sfn usr/lib "$root/lib"
    rm -r "$apt"
    echo "$suite ${packages[*]}" > "$root/unpacked"
fi

rm -rf "$root/site"
mapfile -t platforms < <(seq -f '--platform=manylinux_2_%g_aarch64' 17 $glibc)
python3 -m pip install -q --no-compile --target "$root/site" --python-version $python --only-binary :all: \
    --platform=manylinux2014_aarch64 "${platforms[@]}" "$2"

# qemu 7.2 does not look in the sysroot for faccessat, so PoCL finds its own files only if it is loaded by its full path.
realpath "$root/usr/lib/aarch64-linux-gnu/libpocl.so.2" > "$root/etc/OpenCL/vendors/pocl.icd"

script() { mkdir -p "$(dirname "$1")"; printf '#!/bin/sh\nexec %s\n' "$2" > "$1"; chmod +x "$1"; }
# This processor has no pointer authentication, which is very slow to emulate.
script "$root/emulate" "qemu-aarch64 -cpu cortex-a76 -L '$root' \"\$@\""
# PoCL starts a linker for each kernel. That can be this machine's cross linker, which needs no emulator.
script "$root/linker/ld" "aarch64-linux-gnu-ld --sysroot='$root' \"\$@\" -L'$root/usr/lib/gcc/aarch64-linux-gnu/$gcc'"
# Linux is not asked to start the emulator by itself. So Python is told that this script is its executable, and
# then cltune's worker process runs under the emulator too.
script "$root/python" "'$root/emulate' -0 '$root/python' -E PYTHONHOME='$root/usr' '$root/usr/bin/python$python' \"\$@\""
