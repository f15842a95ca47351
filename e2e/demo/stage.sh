# shellcheck shell=sh
# What the demos share: a throwaway home, with a build of notes and its keelson.toml, that goes when they end.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
platform=$(cd "$checkout/target/keelson/kits" && basename runtime-* .tar.gz | cut -d- -f2-)
HOME=$(mktemp -d)
PATH=$HOME/.local/bin:$checkout/target/keelson/bin:$PATH
export NO_PROXY=127.0.0.1 no_proxy=127.0.0.1 NOTES_NON_INTERACTIVE=1
unset KEELSON_KEYS KEELSON_DATABASE SUDO_USER XDG_DATA_HOME XDG_STATE_HOME XDG_CONFIG_HOME
cd "$HOME"
cp -Rp "$checkout/target/notes" build
cp "$checkout/examples/notes/keelson.toml" .

# Starts "keelson serve" or "keelson console" on a free port, and makes that the site's address.
serve() {
    keelson "$1" --port 0 >server.log 2>&1 &
    server=$!
    await grep -q http:// server.log
    url=$(sed -n 's|^Serving .* at ||p' server.log)
    edit "s|^url = .*|url = \"$url\"|"
}

edit() {
    sed -i "$1" keelson.toml
}

publish() {
    echo "$1" >build/version
    show "keelson release $1 --artifact $platform=build${2:+ --channel $2}"
}

say() {
    if [ -t 1 ]; then printf '\n\033[1m# %s\033[0m\n' "$1"; else printf '\n# %s\n' "$1"; fi
}

show() {
    printf '$ %s\n' "$1"
    sh -c "$1" 2>&1
}

await() {
    tries=0
    until "$@" 2>/dev/null; do
        [ $((tries += 1)) -lt 600 ] || { echo "The demo gave up waiting for: $*" >&2 && exit 1; }
        sleep 0.05
    done
}

clean_up() {
    kill -9 ${upgrade:+"-$upgrade"} ${server:+"$server"} 2>/dev/null || :
    wait 2>/dev/null
    for home in "$HOME" "$HOME"/machines/*; do
        [ ! -d "$home" ] || HOME=$home "$checkout/target/notes/bin/notes" stop >/dev/null || :
    done
    rm -rf "$HOME"
}

upgrade='' server=''
trap clean_up EXIT
trap 'exit 1' INT TERM HUP
