#!/bin/sh
# The main job, narrated, in a throwaway home. "./dev demo" builds, sets JAVA_HOME and runs this.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
HOME=$(mktemp -d)
PATH=$HOME/.local/bin:$checkout/target/keelson/bin:$PATH
export NO_PROXY=127.0.0.1 no_proxy=127.0.0.1
unset KEELSON_KEYS SUDO_USER
cd "$HOME"

main() {
    trap clean_up EXIT
    trap 'exit 1' INT TERM HUP

    say "A publisher describes beacon, a small service, and signs its first release into a static site."
    describe
    publish 1.0.0 NONE

    say "A person installs it with one command, and starts it."
    show "$install"
    show "beacon start"
    await test -s .beacon/url
    show "beacon status"

    say "The same command upgrades it while it runs."
    publish 1.1.0 NONE
    show "$install"
    show "beacon status"

    say "The next release passes --version, but crashes as a service. It is rolled back."
    publish 1.2.0 CRASHES
    show "$install" || [ $? -eq 1 ]
    show "beacon status"

    say "The one after that hangs as it starts. In mid-upgrade the installer is killed, and the site goes down."
    publish 1.3.0 NEVER_READY
    printf '$ %s &\n' "$install"
    setsid sh -c "$install" >/dev/null 2>&1 &
    upgrade=$!
    await grep -q 1.3.0 .beacon/starts
    show "kill -9 -$upgrade $server"
    upgrade='' server=''
    show "beacon status"

    say "Any later run settles that first, with no network."
    # shellcheck disable=SC2088 # The shell that runs it expands the tilde.
    show "~/.local/share/beacon-install/bootstrap status"
    show "beacon status"
}

describe() {
    keelson serve --port 0 >serve.log 2>&1 &
    server=$!
    await grep -q http:// serve.log
    url=$(sed -n 's|.*\(http://.*\)|\1|p' serve.log)
    install="curl -fsSL $url/install.sh | sh -s -- --yes"
    cat >keelson.toml <<END
name = "beacon"
url = "$url"
launcher = ["$JAVA_HOME/bin/java", "-jar", "{release}/beacon.jar"]

[service]
start = ["start"]
process = ["serve"]
status = ["status"]
END
    show "cat keelson.toml"
    show "keelson keys create"
}

publish() {
    mkdir -p build
    cp "$checkout/e2e/target/beacon.jar" build/
    printf 'version=%s\nflaw=%s\n' "$1" "$2" >build/beacon.properties
    show "keelson release $1 --artifact any=build"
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
    service=$(cat .beacon/pid 2>/dev/null) && grep -qsF "$HOME" "/proc/$service/cmdline" || service=''
    kill -9 ${upgrade:+"-$upgrade"} ${server:+"$server"} ${service:+"$service"} 2>/dev/null || :
    wait 2>/dev/null
    rm -rf "$HOME"
}

upgrade='' server=''
main
