#!/usr/bin/env bash
# Compiles the kernels once for each instruction level, and links them with JavaCPP's bindings.
# Maven runs it from this folder. Without a compiler it builds nothing, says so, and succeeds.
#
#   build.sh PLATFORM JAVA CLASSPATH [TARGET]
#
# CXX names the compiler. With a TARGET, such as aarch64-linux-gnu.2.17, that is zig, which builds
# for any platform. NESTNER_AVX512_STAND_IN=1 is for tests on machines without AVX-512: it builds
# that level's vector width and tile shapes from the portable operations.
set -euo pipefail

platform=$1 java=$2 classpath=$3 target=${4:-}
cxx=("${CXX:-g++}")
if [[ -n $target ]]; then cxx+=(c++ -target "$target"); fi
sources=$PWD/src/main/cpp
work=$PWD/target/native/$platform
out=$PWD/target/classes/org/nestner/internal/simd/$platform

if ! command -v "${cxx[0]}" >/dev/null; then
  rm -rf "$out"
  echo "nestner: no C++ compiler (${cxx[0]}), so the simd backend is left out; the slower ejml backend will run." >&2
  exit 0
fi

flags=(-std=c++17 -O3 -g0 -fPIC -fvisibility=hidden -fno-exceptions -fno-math-errno -ffp-contract=off -Wall -Wextra)
# A newer compiler's new warning must not break a user's build.
if [[ -n ${CI:-} && -z $target ]]; then flags+=(-Werror); fi
levels=("portable")
binding=(-std=c++17 -O2 -g0 -fPIC -shared -w)
if [[ $platform == *x86_64 ]]; then
  avx2="-DNESTNER_AVX2 -mavx2 -mfma -mf16c"
  levels+=("avx2 $avx2")
  if "${cxx[@]}" -mavxvnni -E -x c++ /dev/null >/dev/null 2>&1; then
    levels+=("avx_vnni $avx2 -DNESTNER_AVX_VNNI -mavxvnni")
  else
    binding+=(-DNESTNER_NO_AVX_VNNI)
  fi
  if [[ -n ${NESTNER_AVX512_STAND_IN:-} ]]; then
    levels+=("avx512 -DNESTNER_AVX512_STAND_IN -mavx2 -Wno-psabi")
    binding+=(-DNESTNER_AVX512_STAND_IN)
  else
    levels+=("avx512 -DNESTNER_AVX512 -mfma -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512vnni")
  fi
elif [[ $platform == linux-arm64 && -n $target ]]; then
  levels+=("neon_dot -DNESTNER_NEON_DOT -mcpu=neoverse_n1")
elif [[ $platform == linux-arm64 ]]; then
  levels+=("neon_dot -DNESTNER_NEON_DOT -march=armv8.2-a+dotprod")
elif [[ $platform == macosx-arm64 ]]; then
  levels+=("neon_dot -DNESTNER_NEON_DOT")
fi
case $platform in
linux-*) library=libjninestner.so ;;
macosx-*) library=libjninestner.dylib ;;
*) library=jninestner.dll ;;
esac
if [[ -n $target ]]; then
  binding+=(-s)
elif [[ $platform == linux-* ]]; then
  binding+=(-static-libstdc++ -static-libgcc "-Wl,--exclude-libs,ALL" -s -pthread)
fi

hash=$({
  cat "$0" "$sources"/* src/main/java/org/nestner/internal/simd/Native.java
  echo "${flags[@]}" "${levels[@]}" "$target"
  "${cxx[@]}" --version
} | cksum | cut -d ' ' -f 1)
if [[ -f $out/build-hash && $(<"$out/build-hash") == "$hash" ]]; then exit 0; fi

rm -rf "$work" "$out"
mkdir -p "$work" "$out"
compilers=()
for level in "${levels[@]}"; do
  read -ra options <<<"$level"
  "${cxx[@]}" "${flags[@]}" -DNESTNER_LEVEL="${options[0]}" "${options[@]:1}" \
    -c "$sources/level.cpp" -o "$work/${options[0]}.o" &
  compilers+=($!)
done
"$java" -XX:TieredStopAtLevel=1 -cp "$classpath" org.bytedeco.javacpp.tools.Builder -nocompile -properties "$platform" \
  -d "$work" org.nestner.internal.simd.Native >"$work/javacpp.log" 2>&1 || {
  cat "$work/javacpp.log" >&2
  exit 1
}
for compiler in "${compilers[@]}"; do wait "$compiler"; done

# This machine's jni_md.h fits every 64-bit platform, except that Windows exports in its own way.
jdk=$(dirname "$(dirname "$java")")
if [[ $platform == windows-* ]]; then binding+=("-DJNIEXPORT=__declspec(dllexport)" -lpsapi); fi
"${cxx[@]}" -DNESTNER_BUILD_HASH="$hash" -I"$sources" -I"$jdk/include" -I"$(dirname "$jdk"/include/*/jni_md.h)" \
  "$work"/*.cpp "$work"/*.o "${binding[@]}" -o "$work/$library" >"$work/link.log" 2>&1 || {
  cat "$work/link.log" >&2
  exit 1
}
mv "$work/$library" "$out"
echo "$hash" >"$out/build-hash"
