#!/usr/bin/env bash
# Compiles the kernels once for each instruction level, and has JavaCPP bind and link them.
# Maven runs it from this folder. Without a compiler it builds nothing, says so, and succeeds.
#
#   build.sh PLATFORM JAVA CLASSPATH
#
# CXX names the compiler. NESTNER_AVX512_STAND_IN=1 is for tests on machines without AVX-512: it
# builds that level's vector width and tile shapes from the portable operations.
set -euo pipefail

platform=$1 java=$2 classpath=$3
cxx=${CXX:-g++}
sources=$PWD/src/main/cpp
work=$PWD/target/native
out=$PWD/target/classes/org/nestner/internal/simd/$platform

if ! command -v "$cxx" >/dev/null; then
  rm -rf "$out"
  echo "nestner: no C++ compiler ($cxx), so the simd backend is left out; the slower ejml backend will run." >&2
  exit 0
fi

flags=(-std=c++17 -O3 -fPIC -fvisibility=hidden -fno-exceptions -fno-math-errno -ffp-contract=off -Wall -Wextra)
# A newer compiler's new warning must not break a user's build.
if [[ -n ${CI:-} ]]; then flags+=(-Werror); fi
levels=("portable")
binding=()
if [[ $platform == *x86_64 ]]; then
  levels+=("avx2 -DNESTNER_AVX2 -mavx2 -mfma -mf16c")
  if [[ -n ${NESTNER_AVX512_STAND_IN:-} ]]; then
    levels+=("avx512 -DNESTNER_AVX512_STAND_IN -mavx2 -Wno-psabi")
    binding+=(-DNESTNER_AVX512_STAND_IN)
  else
    levels+=("avx512 -DNESTNER_AVX512 -mfma -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512vnni")
  fi
fi
if [[ $platform == linux-* ]]; then
  binding+=(-static-libstdc++ -static-libgcc "-Wl,--exclude-libs,ALL")
fi

hash=$({
  cat "$0" "$sources"/* src/main/java/org/nestner/internal/simd/Native.java
  echo "${flags[@]}" "${levels[@]}"
  "$cxx" --version
} | cksum | cut -d ' ' -f 1)
if [[ -f $out/build-hash && $(<"$out/build-hash") == "$hash" ]]; then exit 0; fi

rm -rf "$work" "$out"
mkdir -p "$work" "$out"
compilers=()
for level in "${levels[@]}"; do
  read -ra options <<<"$level"
  "$cxx" "${flags[@]}" -DNESTNER_LEVEL="${options[0]}" "${options[@]:1}" \
    -c "$sources/level.cpp" -o "$work/${options[0]}.o" &
  compilers+=($!)
done
for compiler in "${compilers[@]}"; do wait "$compiler"; done

passed=()
for option in -std=c++17 -DNESTNER_BUILD_HASH="$hash" ${binding[@]+"${binding[@]}"} "$work"/*.o; do
  passed+=(-Xcompiler "$option")
done
"$java" -cp "$classpath" org.bytedeco.javacpp.tools.Builder -Dplatform.compiler="$cxx" \
  -Dplatform.includepath="$sources" -d "$out" "${passed[@]}" org.nestner.internal.simd.Native \
  >"$work/javacpp.log" 2>&1 || {
  cat "$work/javacpp.log" >&2
  exit 1
}
echo "$hash" >"$out/build-hash"
