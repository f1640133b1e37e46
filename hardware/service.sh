#!/usr/bin/env bash
# Installs, upgrades or removes the service. Run it as `./setup.sh service [rollback | uninstall]`.
set -euo pipefail
umask 022

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/install.sh
source "$project/scripts/install.sh"

home=/opt/companion
unit=/etc/systemd/system/companion.service
wrapper=/usr/local/bin/companion
settings=/etc/companion
games=/var/lib/companion
cache=/var/cache/companion
journal=/var/log/journal
journal_settings=/etc/systemd/journald.conf.d/80-companion.conf
# shellcheck source=hardware/releases.sh
source "$project/hardware/releases.sh"

add_user() {
  getent group gpio >/dev/null || groupadd --system gpio
  id companion &>/dev/null ||
    useradd --system --user-group --home-dir "$games" --shell /usr/sbin/nologin companion
  usermod --append --groups audio,gpio companion
  allow_pins companion
  install -d -o companion -g companion "$settings" "$games" "$cache"
}

build_release() {
  local release=$1
  make_venv "$release" /usr/bin/python3
  # From a copy, or the build would leave root's files in the checkout.
  mkdir "$release/source"
  cp -r "$project"/{companion,pyproject.toml,README.md,LICENSE} "$release/source"
  note "Installing Python packages"
  "$release/bin/python" -m pip install --quiet --disable-pip-version-check "$release/source"
  rm -r "$release/source"
  cp "$project"/hardware/companion.{service,sh} "$release"
}

copy_models() {
  mkdir -p "$home/models"
  find "$project/models" -mindepth 1 -maxdepth 1 -type d ! -name '.*' -exec cp -ru -t "$home/models" {} +
  chmod -R a+rX "$home/models"
}

# The old release is still current, and playing. So this runs in a staged home, where the new one is current.
fetch_models() {
  local release=$1 models=$home/models home=$home/staged model
  mkdir -p "$home"
  ln -sfn "$release" "$home/current"
  ln -sfn "$models" "$home/models"
  for model in piper vosk; do
    COMPANION_MODELS=$home/models "$home/current/bin/companion" fetch "$model" >/dev/null ||
      do_without "$model" companion
  done
  chmod -R a+rX "$models"
}

# In a folder that the service's user can write to, which lgpio needs.
check_release() {
  local release=$1 scratch=$home/scratch
  note "Checking the new release"
  mkdir -p "$scratch"
  chown companion "$scratch"
  runuser -u companion -- env --ignore-environment --chdir "$scratch" PATH=/usr/sbin:/usr/bin:/sbin:/bin \
    HOME="$scratch" CONFIGURATION_DIRECTORY="$settings" COMPANION_MODELS="$home/models" \
    timeout --foreground 600 "$release/bin/python" -m companion.diagnostics.release_check
}

log_is_on_disk() {
  case $(systemd-analyze cat-config systemd/journald.conf | sed -n 's/^Storage=//p' | tail -n 1) in
    persistent) true ;;
    auto | "") [[ -d $journal ]] ;;
    *) false ;;
  esac
}

# Raspberry Pi OS keeps its journal in memory. One on disk is left alone, since our limit would delete its history.
keep_log_on_disk() {
  if log_is_on_disk; then return; fi
  note "Keeping the system's log on disk, so that it outlasts an unplug"
  install -D -m 644 "$project/hardware/journald.conf" "$journal_settings" || return
  if systemd_is_running; then systemctl restart systemd-journald && journalctl --flush; fi
}

install_service() {
  local release
  install_packages "${PLAY_PACKAGES[@]}" "${SERVICE_PACKAGES[@]}"
  add_user
  begin_change
  release=$(mktemp -d "$home/release-XXXXXX")
  chmod 755 "$release"
  build_release "$release"
  touch "$release/reads-format-2"
  copy_models
  fetch_models "$release"
  check_release "$release"
  switch_to "$release"
  "$wrapper" settings >/dev/null || note "The box will play with the default for that setting"
  keep_if_it_runs
  keep_log_on_disk || note "The log may not outlast an unplug"
  note "Installed. Settings: $settings/settings.toml. Log: journalctl -u companion. Check: sudo companion doctor"
}

roll_back_service() {
  [[ -d $home/previous ]] || fail "there is no earlier release to go back to"
  begin_change
  switch_to "$(readlink "$home/previous")"
  keep_if_it_runs
  note "The earlier release is back. The same command returns to the later one."
}

uninstall_service() {
  stop_service
  remove_unit
  rm -rf "$home" "$cache" "$journal_settings"
  note "Removed. Settings and games are still in $settings and $games, owned by the user companion."
}

main() {
  case ${1:-install} in
    install) install_service ;;
    rollback) roll_back_service ;;
    uninstall) uninstall_service ;;
    *) fail "unknown choice '$1'; use ./setup.sh service, alone or with rollback or uninstall" ;;
  esac
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
