# shellcheck shell=bash
# Installs what the scripts need, and builds. Everything here talks on standard error only, so
# that a report on standard output stays clean, and installs nothing that is already there.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "${0##*/}: $*"
  exit 2
}

has() {
  command -v "$1" >/dev/null
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages DEBIAN-PACKAGE...
need_packages() {
  if ! has apt-get; then
    say "There is no apt here. Going on as if the equivalents of these were installed: $*"
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Missing Debian packages: ${missing[*]}"
  local install=(apt-get install -y -qq --no-install-recommends "${missing[@]}")
  ((EUID == 0)) || has sudo || die "there is no sudo. Run this as root, then try again: ${install[*]}"
  say "Installing them with apt."
  # One unreachable source fails the update, and need not fail the installation.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" >/dev/null ||
    die "could not install them. Run this as root, then try again: ${install[*]}"
}

# need_conda_package SPEC PREFIX: a package from conda-forge, in a prefix of its own.
need_conda_package() {
  local spec=$1 prefix=$2 client
  is_installed "$spec" "$prefix" && return
  say "Missing: $spec"
  client=$(type -P micromamba mamba conda "${MAMBA_EXE-}" "${CONDA_EXE-}" | head -n 1) || true
  [[ $client ]] ||
    die "$spec comes from conda-forge. Put micromamba, mamba or conda on PATH, or see docs/install.md."
  say "Installing it from conda-forge into $prefix."
  rm -rf "$prefix"
  "$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$spec" >&2 || die "could not install $spec from conda-forge."
  mark_installed "$spec" "$prefix"
}

# The mark is written last, so an interrupted installation is done again, as is one of another version.
is_installed() {
  [[ -f $2/.installed && $(<"$2/.installed") == "$1" ]]
}

mark_installed() {
  printf '%s\n' "$1" >"$2/.installed"
}

build_packages=(gcc libc6-dev cmake ninja-build pkgconf libuv1-dev libglib2.0-dev libjansson-dev
  libxxhash-dev zlib1g-dev libbrotli-dev node-acorn node-cjs-module-lexer node-llhttp)
has node || build_packages+=(nodejs)

# The releases whose libraries the oracle runs, all at once.
need_pinned_nodes() {
  local major installer installers=()
  for major in 18 20 22 24 26; do
    "$root/scripts/install-runtime" "node-$major" >/dev/null &
    installers+=($!)
  done
  for installer in "${installers[@]}"; do
    wait "$installer" || exit
  done
}

# configure DIRECTORY [CMAKE-OPTION...]. CMake alone decides whether QuickJS and Node are installed.
configure() {
  local command=(env CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$@") log
  log=$("${command[@]}" 2>&1) && return
  if [[ $log == *"Could NOT find QuickJS"* ]]; then
    need_conda_package quickjs=2025.09.13 "$root/.deps/quickjs"
    log=$("${command[@]}" 2>&1) && return
  fi
  if [[ $log == *"Could NOT find Node"* ]]; then
    need_pinned_nodes
    log=$("${command[@]}" 2>&1) && return
  fi
  say "$log"
  die "CMake could not configure $1."
}

# build DIRECTORY [CMAKE-OPTION...]
build() {
  configure "$@"
  local log
  say "Building in $1."
  log=$(cmake --build "$1" --parallel "$(nproc)" 2>&1) && return
  say "$log"
  die "the build failed."
}

failed_steps=()

# step TITLE COMMAND...: a failure does not stop the later steps, and finish_steps reports it.
step() {
  local title=$1 TIMEFORMAT="-- $1: %0R s (processor: %0U s user, %0S s system)"
  shift
  printf '\n== %s\n' "$title"
  time "$@" || failed_steps+=("$title")
}

finish_steps() {
  if ((${#failed_steps[@]})); then
    printf '\n'
    printf 'FAILED: %s\n' "${failed_steps[@]}"
    exit 1
  fi
  printf '\nEvery step of %s passed in %d s.\n' "${0##*/}" "$SECONDS"
}
