# shellcheck shell=bash
# Set-up shared by the commands in this folder. Each step does nothing once it has been done.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${SPRINGLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/springlab}
cd "$root"
# So that two checkouts can share a compiler cache.
export CCACHE_BASEDIR=$root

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
  have cmake || add_from_conda cmake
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

# add_from_conda PACKAGE puts its programs at the end of the PATH.
add_from_conda() {
  local prefix
  prefix=$(conda_env "$1" "$1") || exit
  export PATH=$PATH:$prefix/bin
}

# apt_install PACKAGE... fails if there is no apt-get, or no right to run it.
apt_install() {
  local admin=(env)
  have apt-get || return 1
  if ((EUID != 0)); then
    have sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; } || return 1
    admin=(sudo env)
  fi
  say "Installing $*"
  "${admin[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated"
  "${admin[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

is_debian() { grep -qs '^ID=debian' /etc/os-release; }

setup_npm() {
  cmp -s package-lock.json node_modules/.installed-lock && return
  say "Installing npm packages"
  npm ci --include=dev --ignore-scripts --loglevel=error >&2
  cp package-lock.json node_modules/.installed-lock
}

setup_ninja() { have ninja || add_from_conda ninja; }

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
  have cc || apt_install gcc libc6-dev || need cc "a C compiler"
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
