#!/bin/sh
# boot.sh ROOT SITE: boots a throwaway copy of ROOT, with no network and the site at /site. Run it in a mount namespace of
# its own. It gets a control group of its own, which goes when it has halted.
set -eu
mount -t tmpfs tmpfs /run
groups=
for hierarchy in /sys/fs/cgroup /sys/fs/cgroup/systemd /sys/fs/cgroup/unified; do
    [ ! -f "$hierarchy/cgroup.procs" ] || groups="$groups $hierarchy/keelson-rig-$$"
done
# shellcheck disable=SC2064 # The groups are known by now.
trap "find $groups -depth -type d -exec rmdir {} +" EXIT
(
    for group in $groups; do
        mkdir "$group"
        echo 0 >"$group/cgroup.procs"
    done
    exec systemd-nspawn --quiet --boot --directory="$1" --volatile=overlay --machine="rig-$$" --register=no --keep-unit \
        --private-network --link-journal=no --console=passive --bind-ro="$2:/site"
)
