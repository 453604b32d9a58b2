# shellcheck shell=bash
# What the rebuild scripts share. They source it with their arguments, [--small] DATA WORK, and
# with `corpus` set to a folder that DATA must hold. It leaves them in WORK.

small=
if [[ ${1:-} == --small ]]; then
  small=$1
  shift
fi
[[ $# -eq 2 && -d $1/${corpus:?} ]] || {
  echo "usage: $0 [--small] DATA WORK, where DATA holds the corpora that the model's card lists" >&2
  exit 2
}
here=$(cd "$(dirname "$0")" && pwd)
nestner=${NESTNER:-$here/../../nestner}
# shellcheck disable=SC2034 # The scripts read it.
data=$(cd "$1" && pwd)
mkdir -p "$2"
cd "$2" || exit

# Finished stages are not run again, so those of one scale must not pass for the other's.
[[ -f scale ]] || echo "$small" >scale
[[ $(<scale) == "$small" ]] || {
  echo "$2 holds a run at the other scale. Choose another folder." >&2
  exit 2
}

# Copies the recipe to where it finds the vectors that a script makes. The small one has a narrow
# network and small batches, so that a teacher learns enough from its few sentences to label anything.
copy_recipe() {
  local shrink='s/("limit": )[0-9]+/\12000/; s/("hidden": )[0-9]{3}/\132/; s/("batch": )[0-9]+/\14/'
  sed -E "${small:+$shrink}" "$here/recipe.json" >recipe.json
}

# unpack FILE LINES: a corpus, or at the small scale only its first lines.
unpack() {
  xz --decompress --stdout "$1" | sed -n "${small:+1,$2}p"
}

# train OUT EPOCHS FLAG...: an empty EPOCHS leaves them to the recipe.
train() {
  local epochs=$2
  if [[ -n $small ]]; then epochs=${small_epochs:-1}; fi
  [[ -d $1 ]] || "$nestner" train --resume --out "$1" ${epochs:+--epochs "$epochs"} "${@:3}"
}

# install_python PACKAGE...: an environment in WORK, for `build`.
install_python() {
  python3 -m venv python
  python/bin/pip install -q --no-compile "$@"
}

# build SCRIPT ARGUMENT...: runs one of the model's own steps.
build() {
  python/bin/python -B "$here/build/$1" "${@:2}"
}
