#!/bin/sh
# The main job, narrated, in a throwaway home. "./dev demo" builds, and runs this.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
platform=$(cd "$checkout/target/keelson/kits" && basename runtime-* .tar.gz | cut -d- -f2-)
HOME=$(mktemp -d)
PATH=$HOME/.local/bin:$checkout/target/keelson/bin:$PATH
export NO_PROXY=127.0.0.1 no_proxy=127.0.0.1 NOTES_NON_INTERACTIVE=1
unset KEELSON_KEYS SUDO_USER
cd "$HOME"

main() {
    trap clean_up EXIT
    trap 'exit 1' INT TERM HUP

    say "A publisher describes notes, a command with a daemon, and signs its first release into a static site."
    describe
    cp -Rp "$checkout/target/notes" build
    publish 1.0.0

    say "A person installs it with one command, and uses it."
    show "$install"
    show "echo Ada | notes login"
    show "notes add milk"
    show "notes status"

    say "The same command upgrades it while it runs."
    publish 1.1.0
    show "$install"
    show "notes status"

    say "The next release passes --version, but its daemon lacks a jar and crashes. It is rolled back."
    show "mv build/lib/daemon/keelson-json-*.jar build/lib/client/"
    publish 1.2.0
    show "$install" || [ $? -eq 1 ]
    show "notes status"

    say "The mended one must stay healthy for a minute. In that minute the installer is killed, and the site goes down."
    mv build/lib/client/keelson-json-*.jar build/lib/daemon/
    edit 's/^\[service\]$/&\nwatch = "1m"/'
    publish 1.3.0
    printf '$ %s &\n' "$install"
    setsid sh -c "$install" >/dev/null 2>&1 &
    upgrade=$!
    await serves 1.3.0
    show "notes add eggs"
    show "kill -9 -$upgrade $server"
    upgrade='' server=''

    say "Any later run settles that first, with no network."
    # shellcheck disable=SC2088 # The shell that runs it expands the tilde.
    show "~/.local/share/notes-install/bootstrap status"
    show "notes list"
}

describe() {
    keelson serve --port 0 >serve.log 2>&1 &
    server=$!
    await grep -q http:// serve.log
    url=$(sed -n 's|.*\(http://.*\)|\1|p' serve.log)
    install="curl -fsSL $url/install.sh | sh -s -- --yes"
    cp "$checkout/examples/notes/keelson.toml" .
    edit "s|^url = .*|url = \"$url\"|"
    show "cat keelson.toml"
    show "keelson keys create"
}

edit() {
    sed -i "$1" keelson.toml
}

publish() {
    echo "$1" >build/version
    show "keelson release $1 --artifact $platform=build"
}

serves() {
    notes status | grep -qF "$1 is running" || { sleep 0.2 && false; }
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
    "$checkout/target/notes/bin/notes" stop >/dev/null || :
    rm -rf "$HOME"
}

upgrade='' server=''
main
