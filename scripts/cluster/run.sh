#!/usr/bin/env bash
# Runs scenario.sh on a real Slurm with two nodes. It needs root. All of it lives in namespaces of its own and in one
# temporary folder, so no process, mount or interface outlives it.
set -euo pipefail
# shellcheck source=scripts/install.sh
. "$(dirname "$0")/../install.sh"
# shellcheck source=scripts/unpack-debian.sh
. "$ROOT/scripts/unpack-debian.sh"

need jq jq
need ip iproute2
from_debian libnuma1
unpack_debian slurm slurmctld slurmd slurm-client slurm-wlm-basic-plugins munge libmunge2 libhwloc15

# Not under /tmp, since each node has its own.
dir=$(as_root mktemp -d /var/tmp/sealane-cluster.XXXXXX)
trap 'as_root rm -rf "$dir"' EXIT
as_root chmod 755 "$dir"
# The cluster's user may be unable to read this checkout, or the home folder that Node is in.
as_root cp -r "$ROOT/dist" "$ROOT/examples/batch" "$dir/"
as_root cp -r "$TOOLS/slurm/usr" "$dir/slurm"
as_root cp "$(node -p process.execPath)" "$dir/dist/bin/node"
as_root chmod -R a+rX "$dir"

as_root env -i DIR="$dir" PATH="$dir/dist/bin:$dir/slurm/bin:/usr/sbin:/usr/bin:/sbin:/bin" \
  unshare --net --mount --uts --ipc --pid --fork --kill-child --mount-proc "$ROOT/scripts/cluster/scenario.sh"
