#!/bin/sh
# A throwaway PostgreSQL on loopback, for the rigs. It needs root, and Debian's package.
#   postgres.sh start PORT    prints its folder. The user is keelson, and the password is p@ss/word.
#   postgres.sh stop FOLDER
set -eu
for bin in /usr/lib/postgresql/*/bin; do :; done
[ -d "$bin" ] || { echo "This test needs Debian's postgresql, which .ci/run installs." >&2 && exit 1; }

as_postgres() {
    program=$bin/$1
    shift
    (cd / && setpriv --reuid=postgres --regid=postgres --clear-groups "$program" "$@" >/dev/null)
}

case $1 in
start)
    folder=$(mktemp -d)
    echo 'p@ss/word' >"$folder/password"
    chown -R postgres "$folder"
    as_postgres initdb --no-sync -E UTF8 -U keelson -A scram-sha-256 --pwfile="$folder/password" "$folder/data"
    as_postgres pg_ctl start -D "$folder/data" -l "$folder/log" -o "-h 127.0.0.1 -p $2 -k ''"
    echo "$folder"
    ;;
stop)
    as_postgres pg_ctl stop -D "$2/data" -m immediate
    rm -rf "$2"
    ;;
esac
