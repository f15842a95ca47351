#!/bin/sh
# The upgrade that a publisher would write by hand: baseline.sh URL SHA256 HEALTH. It has no signature and no way back.
set -eu
new=$HOME/.local/bin/.caddy
curl -fsS "$1" | gunzip >"$new"
echo "$2  $new" | sha256sum -c --quiet
chmod +x "$new"
sync "$new"
"$new" version >/dev/null
if [ -e pid ]; then
    read -r old <pid
    kill "$old"
    while [ -e "/proc/$old/exe" ]; do sleep 0.002; done
fi
mv "$new" "$HOME/.local/bin/caddy"
setsid caddy run --config Caddyfile >/dev/null 2>&1 &
echo $! >pid
until curl -fs "$3" >/dev/null; do sleep 0.002; done
