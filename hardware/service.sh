#!/usr/bin/env bash
# Installs, upgrades or removes the service. Run it as `./setup.sh service [uninstall]`.
set -euo pipefail
umask 022

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/install.sh
source "$project/scripts/install.sh"

home=/opt/companion
unit=/etc/systemd/system/companion.service
wrapper=/usr/local/bin/companion
kept=(/etc/companion /var/lib/companion)

systemd_is_running() { [[ -d /run/systemd/system ]]; }

add_user() {
  getent group gpio >/dev/null || groupadd --system gpio
  id companion &>/dev/null ||
    useradd --system --user-group --home-dir /var/lib/companion --shell /usr/sbin/nologin companion
  usermod --append --groups audio,gpio companion
  install -d -o companion -g companion "${kept[@]}" /var/cache/companion
}

# Each release is built beside the last, so a failed upgrade leaves the old one playing.
build_release() {
  local release=$1
  make_venv "$release" /usr/bin/python3
  # From a copy, or the build would leave root's files in the checkout.
  mkdir "$release/source"
  cp -r "$project"/{companion,pyproject.toml,README.md,LICENSE} "$release/source"
  note "Installing Python packages"
  "$release/bin/python" -m pip install --quiet --disable-pip-version-check "$release/source$(extras)"
  rm -r "$release/source"
  "$release/bin/companion" deck >/dev/null
}

# Piper is optional. It comes along if the checkout or the last release has it.
extras() {
  if [[ -e $project/.venv/installed-piper || -x $home/current/bin/piper ]]; then echo "[piper]"; fi
}

copy_models() {
  mkdir -p "$home/models"
  find "$project/models" -mindepth 1 -maxdepth 1 -type d ! -name '.*' -exec cp -ru -t "$home/models" {} +
  COMPANION_MODELS=$home/models "$home/current/bin/companion" fetch >/dev/null ||
    note "Carrying on without it: the default engine is built in"
  chmod -R a+rX "$home/models"
}

install_service() {
  install_packages "${PLAY_PACKAGES[@]}" systemd
  add_user
  mkdir -p "$home"
  local release
  release=$(mktemp -d "$home/release-XXXXXX")
  chmod 755 "$release"
  build_release "$release"
  sync
  if systemd_is_running && [[ -e $unit ]]; then systemctl stop companion; fi
  ln -sfn "$release" "$home/next"
  mv -T "$home/next" "$home/current"
  find "$home" -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -r {} +
  copy_models
  install -m 755 "$project/hardware/companion.sh" "$wrapper"
  install -m 644 "$project/hardware/companion.service" "$unit"
  "$wrapper" settings >/dev/null || note "The box will play with the default for that setting"
  systemctl enable --quiet companion
  if systemd_is_running; then
    systemctl daemon-reload
    systemctl restart companion
  fi
  note "Installed. Settings: /etc/companion/settings.toml. Log: journalctl -u companion. Check: sudo companion doctor"
}

uninstall_service() {
  if [[ -e $unit ]]; then
    if systemd_is_running; then systemctl stop companion; fi
    systemctl disable --quiet companion
  fi
  rm -rf "$unit" "$wrapper" "$home" /var/cache/companion
  if systemd_is_running; then systemctl daemon-reload; fi
  note "Removed. Settings and games are still in ${kept[*]}, owned by the user companion."
}

case ${1:-install} in
  install) install_service ;;
  uninstall) uninstall_service ;;
  *) fail "unknown choice '$1'; use ./setup.sh service, or ./setup.sh service uninstall" ;;
esac
