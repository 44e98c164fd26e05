# shellcheck shell=bash
# Helpers for the set-up scripts. Each says what it will install before it does.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=$ROOT/.tools
PATH=$TOOLS/bin:$PATH:/usr/sbin

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Usage: from_debian PACKAGE...
from_debian() {
  if ! command -v apt-get >/dev/null; then
    echo "Install these with your package manager, then run again: $*" >&2
    return 1
  fi
  local missing=() package
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  as_root apt-get -o DPkg::Lock::Timeout=300 update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Usage: need COMMAND PACKAGE
need() {
  command -v "$1" >/dev/null || from_debian "$2"
}

# Usage: need_server COMMAND PACKAGE UNIT. Tests start their own copy, so the service that Debian starts is turned off.
need_server() {
  command -v "$1" >/dev/null && return
  from_debian "$2"
  if [ -d /run/systemd/system ]; then as_root systemctl disable --now "$3"; fi
}

# Usage: conda_folder NAME PACKAGE. It goes into .tools/conda/NAME.
conda_folder() {
  [ ! -d "$TOOLS/conda/$1/bin" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "The tests need $2 from conda-forge. Install micromamba, then run again." >&2
    return 1
  fi
  echo "Installing from conda-forge into .tools: $2" >&2
  micromamba create -y -q -p "$TOOLS/conda/$1" -c conda-forge "$2" >/dev/null
}

# Usage: from_conda COMMAND [PACKAGE]. It is linked into .tools/bin, which tests have on their PATH.
from_conda() {
  command -v "$1" >/dev/null && return
  conda_folder "$1" "${2:-$1}"
  mkdir -p "$TOOLS/bin"
  ln -sf "../conda/$1/bin/$1" "$TOOLS/bin/$1"
}
