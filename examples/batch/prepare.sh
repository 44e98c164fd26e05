#!/usr/bin/env bash
# Makes the folder of a batch. It checks the jobs and fixes each base as a commit, so that a shard that starts an hour
# late still works on the same base as the others.
set -euo pipefail

if [ $# != 3 ] || ! [[ $3 =~ ^[1-9][0-9]{0,5}$ ]]; then
  echo "Usage: prepare.sh JOBS BATCH SHARDS, as in: prepare.sh jobs.ndjson batch 20" >&2
  exit 2
fi
jobs=$1 batch=${2%/} shards=$3
if [ -e "$batch" ]; then
  echo "$batch exists. Run its shards again to finish it, or name a new folder." >&2
  exit 2
fi

new=$(mktemp -d "$batch.XXXXXX")
trap 'rm -rf "$new"' EXIT

cat -- "$jobs" >"$new/given"
# Against an empty state, since that is what a shard has.
if ! sealane run --dry-run --state "$new/state" "$new/given" >"$new/plans"; then
  jq -r '.failure // empty | "\(.code): \(.message)"' "$new/plans" >&2
  exit 2
fi
jq -c --slurpfile plans "$new/plans" '
  INDEX($plans[]; .id) as $plan | ., inputs | (arrays | .[]), objects | .base = $plan[.id].plan.base' \
  "$new/given" >"$new/jobs.ndjson"
rm "$new/given" "$new/plans"
receipt key >"$new/keys.pub"
realpath -m -- "$jobs" >"$new/source"
echo "$shards" >"$new/shards"
echo '*' >"$new/.gitignore"
mv "$new" "$batch"
