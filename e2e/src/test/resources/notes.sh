#!/bin/sh
# A service that starts in milliseconds. A file in ~/.notes named VERSION-HABIT gives that version the habit.
version=@VERSION@
data=$HOME/.notes

field() { printf '%s\n' "$check" | sed -n 's/.*"'"$1"'":"\([^"]*\).*/\1/p'; }

self_upgrade() {
    bootstrap=${0%/releases/*}/bootstrap
    export NOTES_ENTRY=self NOTES_NON_INTERACTIVE=1
    check=$("$bootstrap" check --json)
    code=$? target=$(field target) question=$(field question) consent=--yes
    if [ -z "$target" ]; then
        field line
        return "$code"
    fi
    if [ -t 0 ] && [ -z "$CI" ]; then
        consent=--no
        if [ -n "$question" ] && printf %s "$question" >&2 && read -r answer; then
            case $code$answer in 0 | ?[Yy] | ?[Yy]es) consent=--yes ;; esac
        fi
    fi
    "$bootstrap" upgrade --version "$target" "$consent"
}

# The recipe of docs/entries.md, on the person's own PATH.
if [ "$1" = upgrade ]; then
    self_upgrade
    exit
fi

PATH=/usr/bin:/bin

has() { [ -e "$data/$version-$1" ]; }

idle() {
    sleep 600 &
    wait
}

pause_while() {
    has "$1" || return 0
    echo $$ >>"$data/pauses"
    while has "$1"; do sleep 0.05; done
}

serve() {
    ! has WILL_NOT_START || exit 1
    echo "$$ $version $PWD ${MOOD:-}" >>"$data/starts"
    ! has IGNORES_TERM || trap '' TERM
    pause_while PAUSES_BEFORE_READY
    ! has FORKS || idle &
    echo "$$ $version" >"$data/ready"
    idle
}

is_serving() { [ -s "$data/ready" ] && read -r pid served <"$data/ready" && [ -e "/proc/$pid/exe" ]; }

case $1 in
start | stop | status) ! has LACKS_COMMANDS || exit 2 ;;
esac

case $1 in
--version)
    pause_while PAUSES_WHEN_CHECKED
    ! grep -qsF "$version" "$HOME/.local/bin/notes" || pause_while PAUSES_ONCE_PLACED
    echo "notes $version"
    ;;
start)
    ! has WILL_NOT_START || exit 1
    setsid "$0" serve >/dev/null 2>&1 &
    ;;
stop)
    ! has STOP_HANGS || idle
    has STOP_LIES || ! is_serving || kill "$pid"
    ;;
status)
    is_serving || exec echo '{"running":false}'
    echo "{\"running\":true,\"version\":\"$served\",\"pid\":$pid,\"startId\":\"$pid\"}"
    ;;
serve) serve ;;
edit)
    echo $$ >>"$data/clients"
    idle
    ;;
next) ! has NEEDS_LOGIN || echo login ;;
login) rm "$data/$version-NEEDS_LOGIN" ;;
*) exit 2 ;;
esac
