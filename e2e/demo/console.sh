#!/bin/sh
# A console, five real notes daemons, and a good and a bad release for them. "./dev demo console" builds, and runs this.
own_home=$HOME
# shellcheck source=e2e/demo/stage.sh
. "$(dirname "$0")/stage.sh"

main() {
    say "A publisher starts the console, which serves the site too, and releases notes."
    serve console
    show "keelson keys create"
    publish 1.0.0

    say "The owners of five machines install it, and let the console upgrade it."
    token=$(keelson console token --enrolment demo)
    for name in db-frankfurt edge-osaka edge-santiago web-dublin web-oregon; do
        enrol $name
    done

    say "1.1.0 is a good release. The daemon of 1.2.0 lacks a jar, and crashes."
    publish 1.1.0
    mv build/lib/daemon/keelson-json-*.jar build/lib/client/
    publish 1.2.0 beta

    link=$(sed -n 's|.*link: ||p' server.log)
    say "Roll out one and then the other. A few seconds between waves will do. Ctrl-C ends the demo, and removes it all."
    echo "Open $link"
    if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && command -v xdg-open >/dev/null; then
        (HOME=$own_home setsid xdg-open "$link" >/dev/null 2>&1 &)
    fi
    wait
}

enrol() (
    HOME=$HOME/machines/$1
    PATH=$HOME/.local/bin:$PATH
    mkdir -p "$HOME"
    curl -fsSL "$url/install.sh" | sh -s -- --yes >/dev/null 2>&1
    echo "$1" | notes login >/dev/null
    echo "$1: $(echo "$token" | notes fleet join "$url" "$1")"
)

main
