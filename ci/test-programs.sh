# shellcheck shell=bash
# The programs that only tests and benchmarks need. Source ci/setup.sh first.

# Each line is a command, and the packages that bring it.
system_packages() {
  echo git git
  echo xvfb-run xvfb xauth libgl1-mesa-dri libegl1
  echo WebKitWebDriver webkit2gtk-driver libgles2 fonts-dejavu-core dbus-x11
  echo pdftotext poppler-utils
  echo tetgen tetgen
  echo gmsh gmsh
  # Ubuntu's two browsers are snaps, which a test cannot drive.
  is_debian || return 0
  echo "${CHROMIUM:-chromium-headless-shell}" chromium-headless-shell
  echo "${FIREFOX:-firefox-esr}" firefox-esr
}

# Does what it can, in one go. The rest of this file finds other sources.
install_system_packages() {
  local missing
  missing=$(system_packages | while read -r command packages; do have "$command" || echo "$packages"; done | xargs)
  # shellcheck disable=SC2086
  [[ -z $missing ]] || apt_install $missing || true
}

# The full browser draws a window of its own around each page, which costs more than most tests do.
setup_chromium() {
  have "${CHROMIUM:-chromium-headless-shell}" && return
  is_debian && apt_install chromium-headless-shell && return
  setup_npm
  npx playwright-core install chromium-headless-shell >&2
}

setup_test_programs() {
  install_system_packages
  need git git
  setup_chromium
  if ! have "${FIREFOX:-firefox-esr}"; then
    FIREFOX=$(conda_env firefox firefox)/bin/firefox
    export FIREFOX
  fi
  have pdftotext || add_from_conda poppler
  have tetgen || add_from_conda tetgen
  have gmsh || add_from_conda gmsh
  if [[ $(uname) == Linux ]]; then
    need xvfb-run Xvfb
    need WebKitWebDriver "WebKitGTK's WebDriver"
  fi
}

# Firefox and WebKit have WebGL only with a display, and macOS always has one.
with_display() {
  if [[ $(uname) == Linux ]]; then xvfb-run --auto-servernum -s "-screen 0 1400x1000x24" "$@"; else "$@"; fi
}
