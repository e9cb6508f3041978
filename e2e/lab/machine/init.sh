#!/bin/sh
# The machine's first process: makes the container fit for a kubelet, then becomes systemd.
set -eu
ln -s /dev/null /dev/kmsg
for controller in /sys/fs/cgroup /sys/fs/cgroup/*; do
    if mountpoint -q "$controller"; then mount -o remount,bind,rw "$controller"; fi
done

# The kernel is the host's. The kubelet would set these, so it finds stand-ins that already hold its values.
mkdir /run/lab
stand_in() {
    copy=/run/lab/${1##*/}
    printf '%b\n' "$2" >"$copy"
    if [ -e "$1" ]; then mount --bind "$copy" "$1"; fi
}
stand_in /proc/sys/vm/overcommit_memory 1
stand_in /proc/sys/vm/panic_on_oom 0
stand_in /proc/sys/kernel/panic 10
stand_in /proc/sys/kernel/panic_on_oops 1
stand_in /proc/sys/kernel/keys/root_maxkeys 1000000
stand_in /proc/sys/kernel/keys/root_maxbytes 25000000
stand_in /proc/swaps 'Filename\t\t\t\tType\t\tSize\t\tUsed\t\tPriority'

exec /lib/systemd/systemd
