#!/bin/sh
# The main job, narrated. "./dev demo" builds, and runs this.
# shellcheck source=e2e/demo/stage.sh
. "$(dirname "$0")/stage.sh"

main() {
    say "A publisher describes notes, a command with a daemon, and signs its first release into a static site."
    show "cat keelson.toml"
    serve serve
    install="curl -fsSL $url/install.sh | sh -s -- --yes"
    show "keelson keys create"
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

serves() {
    notes status | grep -qF "$1 is running" || { sleep 0.2 && false; }
}

main
