# shellcheck shell=bash
# Installs what the checks need. Sourced by the scripts beside it.

tools_cache="${XDG_CACHE_HOME:-$HOME/.cache}/soko-tools"

fail() {
  echo "error: $*" >&2
  exit 1
}

step() {
  printf '\n== %s\n' "$*"
}

# use_conda PACKAGE=VERSION...: installs the packages from conda-forge, once, and puts them first on PATH.
use_conda() {
  local prefix
  prefix="$(conda_prefix "$@")" || exit
  PATH="$prefix/bin:$PATH"
}

# conda_prefix PACKAGE=VERSION...: installs the packages from conda-forge, once, and prints their folder.
conda_prefix() {
  local name="$*"
  local prefix="$tools_cache/${name//[ =]/-}"
  # The marker is written last, so an interrupted installation is done again.
  if [[ ! -e "$prefix/.complete" ]]; then
    command -v micromamba >/dev/null || fail "micromamba is needed to install $name. Install it and put it on PATH."
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
      fail "could not install $name from conda-forge."
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# use_debian PACKAGE...: installs those of the Debian packages that are missing.
use_debian() {
  local package missing=() as_root=()
  command -v apt-get >/dev/null || fail "install these first: $*"
  for package in "$@"; do
    dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs glibc 2.28, the oldest on which VS Code runs, and a libgcc that goes with it. Sets variables to their folders.
# shellcheck disable=SC2034
use_old_glibc() {
  local machine prefix
  machine="$(uname -m)"
  prefix="$(conda_prefix "sysroot_linux-${machine/x86_64/64}=2.28" libgcc=15)" || exit
  old_sysroot="$prefix/$machine-conda-linux-gnu/sysroot"
  old_libgcc_folder="$prefix/lib"
}

# Puts the built server first on PATH: the one that SOKO names, or else the release build.
use_server() {
  SOKO="${SOKO:-${CARGO_TARGET_DIR:-target}/release/soko}"
  [[ -x "$SOKO" ]] || fail "$SOKO is missing. Run: cargo build --release"
  PATH="$(cd "$(dirname "$SOKO")" && pwd):$PATH"
}
