# shellcheck shell=bash disable=SC2034
# What setup.sh and hardware/service.sh both need from the system.

PLAY_PACKAGES=(python3-venv libportaudio2 espeak-ng libatomic1 libseccomp2 ca-certificates)
TEST_PACKAGES=(pulseaudio pulseaudio-utils libasound2-plugins flite libfaketime shellcheck strace systemd chromium
  fonts-dejavu-core fonts-noto-color-emoji)

note() { echo "setup: $*" >&2; }

fail() {
  note "$*"
  exit 1
}

is_raspberry_pi() { grep -qs "Raspberry Pi" /proc/device-tree/model; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    fail "there is no sudo here; run this as root: $*"
  fi
}

install_packages() {
  local wanted=("$@") missing=() package
  [[ $(getconf LONG_BIT) == 64 ]] || fail "a 64-bit system is needed: the speech libraries have no 32-bit builds"
  if ! command -v apt-get >/dev/null; then
    note "This is not Debian. If anything fails, install the equivalents of: $*"
    return
  fi
  # Debian's lgpio, because pip can pick an empty one.
  is_raspberry_pi && wanted+=(python3-lgpio)
  for package in "${wanted[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  note "Installing system packages: ${missing[*]}"
  as_root apt-get -qq update >&2 || note "Some package lists could not be updated; trying with the old ones"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install \
    --no-install-recommends "${missing[@]}" >/dev/null
}

# make_venv FOLDER [PYTHON]
make_venv() {
  local python=${2:-python3} options=()
  if is_raspberry_pi; then
    python=/usr/bin/python3 options=(--system-site-packages) # to see Debian's lgpio
  fi
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "Python 3.11 or later is needed (Debian 12 or 13, or Raspberry Pi OS Bookworm or Trixie)"
  "$python" -m venv --clear "${options[@]}" "$1"
}
