#!/usr/bin/env bash
# Installed as /usr/local/bin/companion: runs a command with the service's own user, settings and games.
set -euo pipefail

program=/opt/companion/current/bin/companion
export COMPANION_MODELS=/opt/companion/models

case ${1:-} in
  play | say | doctor | report | calibrate | settings | stats | fetch) ((EUID == 0)) || exec sudo "$0" "$@" ;;
  *) exec "$program" "$@" ;;
esac
[[ $1 == fetch ]] && exec "$program" "$@"

# The devices serve one program at a time. A service that is starting, or between crashes, wants them too.
if [[ $1 != settings && $1 != stats ]]; then
  case $(systemctl show --property ActiveState --value companion 2>/dev/null) in
    inactive | failed | "") ;;
    *)
      trap 'systemctl start --no-block companion' EXIT
      systemctl stop companion
      ;;
  esac
fi
user=(-u companion)
# Only the group video may ask a Pi's firmware about throttling.
if [[ $1 == report ]]; then user+=(-g companion -G audio -G gpio -G video); fi
cd /var/lib/companion
runuser "${user[@]}" -- env HOME=/var/lib/companion CONFIGURATION_DIRECTORY=/etc/companion \
  STATE_DIRECTORY=/var/lib/companion CACHE_DIRECTORY=/var/cache/companion "$program" "$@"
