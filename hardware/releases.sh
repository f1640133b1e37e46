# shellcheck shell=bash disable=SC2154
# Changes the release that the service runs, or else puts everything back. service.sh says where things are.
# A release is a folder in $home, with its own unit and wrapper. The links `current` and `previous` each name one.

TRIAL_SECONDS=40 # longer than the unit's WatchdogSec, so that a stuck loop shows too

systemd_is_running() { [[ -d /run/systemd/system ]]; }

stop_service() {
  if systemd_is_running && [[ -e $unit ]]; then systemctl stop companion; fi
}

reload_units() {
  if systemd_is_running; then systemctl daemon-reload; fi
}

remove_unit() {
  if [[ -e $unit ]]; then systemctl disable --quiet companion; fi
  rm -f "$unit" "$wrapper"
  reload_units
}

# point LINK RELEASE
point() {
  ln -sfn "$2" "$home/next"
  mv -T "$home/next" "$home/$1"
}

activate() {
  point current "$1"
  install -m 755 "$1/companion.sh" "$wrapper"
  install -m 644 "$1/companion.service" "$unit"
  sync
  reload_units
}

# From here on, any exit before keep_if_it_runs has finished undoes the change.
begin_change() {
  mkdir -p "$home"
  exec {lock}<"$home"
  flock --nonblock "$lock" || fail "another ./setup.sh service is running"
  last=$(readlink "$home/current" || true)
  before_last=$(readlink "$home/previous" || true)
  stage=preparing
  trap end_change EXIT
}

switch_to() {
  rm -rf "$home"/games-{partial,before}
  if [[ $last && -e $unit && -e $wrapper ]]; then # as they are installed, with any edits
    cp "$unit" "$last/companion.service"
    cp "$wrapper" "$last/companion.sh"
  fi
  sync
  stage=switching
  stop_service
  # The new release may convert the games to a format that the old one cannot read.
  cp -a "$games/." "$home/games-partial"
  mv "$home"/games-{partial,before}
  [[ -e $1/reads-format-2 ]] || go_back_to_format_1
  if [[ $last ]]; then point previous "$last"; fi
  activate "$1"
}

# Sets the store aside, and brings back the one from before its migration. A later release merges the two.
go_back_to_format_1() {
  local store=$games/games.sqlite set_aside=$games/games.format-2.sqlite earlier=$games/games.format-1.sqlite
  # SQLite's header has the format in bytes 60 to 63.
  [[ $(od -An -tx1 -j60 -N4 "$store" 2>/dev/null) == " 00 00 00 02" ]] || return 0
  # The journal of a write that was cut short must be beside the store at every moment.
  rm -f "$set_aside-journal"
  if [[ -e $store-journal ]]; then cp -a "$store-journal" "$set_aside-journal"; fi
  sync
  mv -T "$store" "$set_aside"
  rm -f "$store-journal"
  if [[ -e $earlier ]]; then cp -a "$earlier" "$store"; fi
  sync
  note "That release cannot read the newer saved games. They are set aside until you upgrade again."
}

keep_if_it_runs() {
  systemctl enable --quiet companion
  if ! systemd_is_running; then
    note "systemd is not running here, so the service has not been tried"
  elif ! starts_and_stays_up; then
    journalctl --unit companion --lines 20 --output cat --no-pager >&2
    fail "The service did not start, or did not keep running. The end of its log is above."
  fi
  stage=kept
  rm -r "$home/games-before"
}

# Each start has an id of its own, so a restart between two looks is seen too.
this_run() { systemctl is-active --quiet companion && systemctl show --property InvocationID --value companion; }

starts_and_stays_up() {
  local run second
  note "Starting the service, and watching it for $TRIAL_SECONDS s"
  systemctl start companion && run=$(this_run) || return
  for ((second = 0; second < TRIAL_SECONDS; second++)); do
    sleep 1
    [[ $(this_run) == "$run" ]] || return
  done
}

end_change() {
  set +e
  trap '' HUP INT PIPE TERM # a lost terminal must not leave the box half way
  if [[ $stage == switching ]]; then switch_back; fi
  sweep
  [[ $stage == kept ]] && return
  [[ $last ]] || fail "FAILED: the service is not installed."
  [[ $stage == preparing ]] && fail "FAILED: the installed release has not been touched."
  if systemd_is_running && ! systemctl start companion; then
    fail "FAILED: the release that you had is back, but does not start either. Try: sudo companion doctor"
  fi
  fail "FAILED: the release that you had is back."
}

switch_back() {
  stop_service
  restore_games
  if [[ $last ]]; then
    activate "$last"
  else
    remove_unit
    rm -f "$home/current"
  fi
  if [[ $before_last ]]; then point previous "$before_last"; else rm -f "$home/previous"; fi
}

restore_games() {
  local copy=$home/games-before
  [[ -d $copy ]] || return 0
  if diff --recursive --brief --no-dereference "$copy" "$games/" &>/dev/null ||
    { find "$games/" -mindepth 1 -delete && cp -a "$copy/." "$games/" && sync; }; then
    rm -r "$copy"
  else
    note "The games could not be put back. Copy them from $copy to $games."
  fi
}

sweep() {
  local release
  for release in "$home"/release-*; do
    [[ $release -ef $home/current || $release -ef $home/previous ]] || rm -rf "$release"
  done
  rm -rf "$home"/{scratch,staged,games-partial}
  [[ -e $home/current ]] || rmdir "$home/models" "$home" 2>/dev/null # if they are empty
}
