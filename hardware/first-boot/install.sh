#!/usr/bin/env bash
# Installs or upgrades the service from the card's boot partition. systemd runs it again whenever it exits with 1.
set -uo pipefail

card=$(dirname "${BASH_SOURCE[0]}")
state=${STATE_DIRECTORY:-/var/lib/companion-first-boot}
request=$card/install-wanted # it holds the number of failed upgrades
light=/sys/class/leds/ACT/trigger

UPGRADE_TRIES=5 # a box that can play must not be disturbed for ever

# On the console, and in a file that any computer can read.
report() {
  printf '%s\n' "$@" | tee "$card/status.txt"
  sync
}

blink() {
  if [[ -w $light ]]; then echo "$1" >"$light"; fi
}

install_from_the_card() {
  rm -rf "$state/project" && mkdir -p "$state/project" &&
    tar --extract --gzip --file "$card/project.tar.gz" --directory "$state/project" &&
    DEBIAN_FRONTEND=noninteractive dpkg --configure --pending && # a power cut may have stopped apt half way
    "$state/project/setup.sh" service
}

likely_cause() {
  if grep -qiE 'no space left|enough free space' "$card/log.txt"; then
    echo "The card is full. Use one of 8 GB or more."
  elif grep -qE '^(gzip|tar):' "$card/log.txt"; then
    echo "The copy on the card is damaged. Prepare the card again, and eject it before you take it out."
  elif grep -qiE 'resolv|name resolution|unreachable|failed to fetch|timed out|no matching distribution' "$card/log.txt"; then
    echo "The Pi could not reach the internet. Check the Wi-Fi's name and password in Imager, or plug in a network cable."
  else
    echo "The cause should be in the lines below."
  fi
}

# report_failure HEADLINE
report_failure() {
  report "$1" "$(likely_cause)" "" "$(tail -n 15 "$card/log.txt")"
}

# Counts this failure. A first install is never given up.
upgrade_is_out_of_tries() {
  local failures
  [[ -e $state/done ]] || return 1
  failures=$(tr -cd 0-9 <"$request")
  failures=$((10#${failures:-0} + 1))
  echo "$failures" >"$request"
  ((failures >= UPGRADE_TRIES))
}

blink timer
report "Installing. This takes a while, and the green light blinks steadily meanwhile. Each step is in log.txt."
if install_from_the_card 2>&1 | tee "$card/log.txt"; then
  sync
  touch "$state/done"
  rm -f "$request"
  report "Installed. The box is ready to play."
  blink mmc0
elif upgrade_is_out_of_tries; then
  rm -f "$request"
  report_failure "Not upgraded. The box keeps the release that it had. To try again, prepare the card again."
  blink mmc0
else
  report_failure "Not installed yet. The Pi tries again every minute."
  blink heartbeat
  exit 1
fi
