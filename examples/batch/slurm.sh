#!/usr/bin/env bash
# Runs a batch as a Slurm array, and waits for it. This folder, the batch and the repository must be on a shared disk.
set -euo pipefail

if [ $# -lt 1 ]; then
  echo "Usage: slurm.sh BATCH [options of sbatch], as in: slurm.sh batch --cpus-per-task 4 --time 4:00:00" >&2
  exit 2
fi
batch=$1
shift
shards=$(cat "$batch/shards")

# --requeue starts a shard again if its node dies or it is preempted.
sbatch --wait --job-name sealane --array "1-$shards" --requeue --output "$batch/shard-%a.log" --open-mode append "$@" \
  /dev/stdin "$(dirname "$0")/shard.sh" "$batch" <<'TASK'
#!/bin/sh
exec "$1" "$2" "$SLURM_ARRAY_TASK_ID" -j "${SLURM_CPUS_PER_TASK:-1}"
TASK
