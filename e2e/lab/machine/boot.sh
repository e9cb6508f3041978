#!/bin/sh
# Boots one machine: boot.sh TREE FOLDER NAME [CGROUP...] -- [NSPAWN OPTION...]
# Runs in a mount namespace of its own, so every mount ends with it.
set -eu
tree=$1 folder=$2 name=$3
shift 3
while [ "$1" != -- ]; do
    echo $$ >"$1/cgroup.procs"
    shift
done
shift

disk=$folder/disk root=$folder/root
mkdir "$disk" "$root" "$folder/kubelet"
mount -t tmpfs -o mode=755 tmpfs "$disk"
mkdir "$disk/upper" "$disk/work" "$disk/containerd"
cp -a "$folder/files/." "$disk/upper"
chmod -R go+rX "$disk/upper" # whatever the umask
mount -t overlay overlay -o "lowerdir=$tree,upperdir=$disk/upper,workdir=$disk/work" "$root"

# Containers need system calls that nspawn's filter forbids, overlayfs cannot stack on itself,
# and old kubelets want their folder on a real disk.
export SYSTEMD_SECCOMP=0 SYSTEMD_NSPAWN_LOCK=0
exec systemd-nspawn --quiet --directory="$root" --machine="$name" --register=no --keep-unit \
    --private-network --capability=all --resolv-conf=off --timezone=off --link-journal=no --console=pipe \
    --bind="$disk/containerd:/var/lib/containerd" --bind="$folder/kubelet:/var/lib/kubelet" \
    "$@" /usr/local/sbin/lab-init
