# shellcheck shell=bash
# Set-up shared by the commands in this folder. Each step does nothing once it has been done.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${SPRINGLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/springlab}
cd "$root"

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  printf 'springlab: %s\n' "$*" >&2
  exit 1
}

need() { have "$1" || fail "$1 is missing: install $2 and run this again."; }

need_basics() {
  need node "Node.js 20 or later"
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
    fail "$(node --version) is too old: install Node.js 20 or later and run this again."
  need npm "npm"
  need cmake "CMake 3.20 or later"
}

# conda_env NAME PACKAGE... prints the folder of an environment that holds the packages.
conda_env() {
  local prefix=$cache/$1
  shift
  if [[ $(cat "$prefix/.ready" 2>/dev/null) != "$*" ]]; then
    need micromamba "micromamba"
    say "Installing $* into $prefix"
    rm -rf "$prefix"
    mkdir -p "$cache"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 ||
      fail "micromamba could not install $*."
    echo "$*" >"$prefix/.ready"
  fi
  echo "$prefix"
}

# debian_package COMMAND PACKAGE... installs the packages unless the command is there.
debian_package() {
  local command=$1 admin=()
  shift
  have "$command" && return
  have apt-get || need "$command" "$*"
  if ((EUID != 0)); then
    if ! have sudo || ! { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; then
      need "$command" "it with 'apt-get install $*'"
    fi
    admin=(sudo)
  fi
  say "Installing $*"
  "${admin[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated"
  "${admin[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

setup_npm() {
  cmp -s package-lock.json node_modules/.installed-lock && return
  say "Installing npm packages"
  npm ci --include=dev --ignore-scripts --loglevel=error >&2
  cp package-lock.json node_modules/.installed-lock
}

setup_ninja() {
  have ninja && return
  local prefix
  prefix=$(conda_env ninja ninja)
  PATH=$PATH:$prefix/bin
}

# conda's Emscripten brings its own node and python, so it is on PATH for this one command only.
with_emscripten() {
  if have emcc; then
    "$@"
  else
    local prefix
    prefix=$(conda_env emscripten-3.1.58 emscripten=3.1.58)
    PATH=$prefix/bin:$PATH "$@"
  fi
}

# Sets $tools to the linters and cmocka. They are pinned because their verdicts vary by version.
setup_tools() {
  # shellcheck disable=SC2034
  tools=$(conda_env tools clang-tools=22.1.0 clang-22=22.1.0 cmocka=2.0.1 actionlint=1.7.12 shellcheck=0.11.0)
  debian_package cc gcc libc6-dev
}

# The full browser draws a window of its own around each page, which costs more than most tests do.
setup_chromium() {
  debian_package "${CHROMIUM:-chromium-headless-shell}" chromium-headless-shell
}

# Configures and builds the C core and view for this machine, with sanitizers.
build_native() {
  setup_ninja
  setup_tools
  [[ -f build/native/build.ninja ]] ||
    cmake -S . -B build/native -G Ninja -DCMAKE_BUILD_TYPE=RelWithDebInfo \
      -Dcmocka_DIR="$tools/lib/cmake/cmocka" >/dev/null
  cmake --build build/native
}
