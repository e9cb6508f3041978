#!/bin/sh
# Stands in for swapon and swapoff, which would change the host's swap. Edits the stand-in /proc/swaps.
set -eu
table=/run/lab/swaps
for device; do
    case ${0##*/}:$device in
    swapon:-a) rows=$(cat $table; awk '!/^#/ && $3 == "swap" { print $1 "\tfile\t1048572\t0\t-2" }' /etc/fstab) ;;
    swapoff:-a) rows=$(head -n 1 $table) ;;
    *:-*) continue ;;
    swapon:*) rows=$(cat $table; printf '%s\tfile\t1048572\t0\t-2' "$device") ;;
    *) rows=$(awk -v device="$device" '$1 != device' $table) ;;
    esac
    printf '%s\n' "$rows" >$table
done
