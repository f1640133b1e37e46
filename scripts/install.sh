# shellcheck shell=bash disable=SC2034,SC2154
# What setup.sh and hardware/service.sh both need from the system. Each sets $project first.

PLAY_PACKAGES=(python3-venv libportaudio2 alsa-utils espeak-ng libatomic1 libseccomp2 ca-certificates)
SERVICE_PACKAGES=(systemd avahi-daemon) # avahi gives the box its .local name
TEST_PACKAGES=(pulseaudio pulseaudio-utils libasound2-plugins flite libfaketime shellcheck strace systemd chromium
  fonts-dejavu-core fonts-noto-color-emoji git)
# Node.js from its own makers comes with npm, and conflicts with Debian's package of it.
command -v npm >/dev/null || TEST_PACKAGES+=(npm)

chips=/dev
gpio_rule=/etc/udev/rules.d/60-companion-gpio.rules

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
  local missing=() package
  [[ $(getconf LONG_BIT) == 64 ]] || fail "a 64-bit system is needed: the speech libraries have no 32-bit builds"
  if ! command -v apt-get >/dev/null; then
    note "This is not Debian. If anything fails, install the equivalents of: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  note "Installing system packages: ${missing[*]}"
  as_root apt-get -qq update >&2 || note "Some package lists could not be updated; trying with the old ones"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install \
    --no-install-recommends "${missing[@]}" >/dev/null
}

# do_without MODEL COMPANION
# The box can play without either model, so a failed download is only a note.
do_without() {
  local -A instead=([piper]="the box will speak in a plainer voice" [vosk]="the default engine is built in")
  note "Carrying on without it: ${instead[$1]}. To try again: $2 fetch $1"
}

# make_venv FOLDER [PYTHON]
make_venv() {
  local python=${2:-python3}
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "Python 3.11 or later is needed (Debian 12 or 13, or Raspberry Pi OS Bookworm or Trixie)"
  "$python" -m venv --clear "$1"
}

# hide_system_packages VENV
# An environment that can see them may take Debian's numpy, whose linear algebra can be far slower than pip's.
hide_system_packages() {
  sed -i 's/^include-system-site-packages = true/include-system-site-packages = false/' "$1/pyvenv.cfg"
}

# allow_pins USER
allow_pins() {
  is_raspberry_pi || return 0
  if [[ $(stat --format %G "$chips"/gpiochip* 2>/dev/null) != *gpio* ]]; then
    note "Giving the GPIO pins to the group gpio"
    as_root groupadd --force --system gpio || return
    as_root install -D -m 644 "$project/hardware/gpio.rules" "$gpio_rule" || return
    if ! { as_root udevadm control --reload && as_root udevadm trigger --settle --subsystem-match gpio; }; then
      note "Restart the Pi before using the button"
    fi
  fi
  if [[ $1 != root && " $(id -nG "$1") " != *" gpio "* ]]; then
    as_root usermod --append --groups gpio "$1" || return
    note "Added $1 to the group gpio. Log in again before using the button."
  fi
}
