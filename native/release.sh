#!/usr/bin/env bash
# Builds the library of each released platform with zig.
# "mvn -Prelease" runs it from this folder, with the arguments of build.sh.
set -euo pipefail

CXX=$(./install-zig)
export CXX

bash build.sh linux-x86_64 "$2" "$3" x86_64-linux-gnu.2.17
bash build.sh linux-arm64 "$2" "$3" aarch64-linux-gnu.2.17
bash build.sh macosx-arm64 "$2" "$3" aarch64-macos.11.0
bash build.sh windows-x86_64 "$2" "$3" x86_64-windows-gnu
