#!/usr/bin/env bash
# Runs a batch over SSH with GNU parallel, a shard at a time on each node. The nodes need no shared disk: the batch
# travels by rsync. Each needs Sealane, jq and rsync on its PATH, and the repository where the jobs name it.
set -euo pipefail

if [ $# -lt 2 ] || [[ $1 != [[:alnum:]]* ]]; then
  echo "Usage: parallel.sh BATCH [options of parallel], as in: parallel.sh batch -S node1,node2. BATCH is a relative path." >&2
  exit 2
fi
batch=$1
shift
shards=$(cat "$batch/shards")

cp "$(dirname "$0")/shard.sh" "$batch/"
seq "$shards" | while read -r index; do mkdir -p "$batch/shard-$index"; done

# Each node signs with its own key. SSH vouches for where the public half comes from.
parallel --nonall --workdir . "$@" receipt key >>"$batch/keys.pub" || echo "Some nodes gave no key, and will run no shard." >&2

# --retries gives a failed shard to another node.
seq "$shards" | parallel --jobs 1 --retries 3 --workdir . --line-buffer --joblog "$batch/parallel.log" \
  --basefile "$batch/" --transferfile "$batch/shard-{}/" --return "$batch/shard-{}/" "$@" \
  --quote "$batch/shard.sh" "$batch" {} -j "${JOBS_PER_NODE:-1}"
