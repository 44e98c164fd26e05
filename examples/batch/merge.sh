#!/usr/bin/env bash
# Imports a batch's bundles into your state and prints what doctor --jobs finds. Given options, it hands the verified
# jobs to push-gate, and writes its records to BATCH/pushed.ndjson. It exits 0 only if every job is verified.
set -euo pipefail
shopt -s nullglob

if [ $# -lt 1 ]; then
  echo "Usage: merge.sh BATCH [options of push-gate]" >&2
  exit 2
fi
batch=$1
shift

bundles=("$batch"/shard-*/*.tar)
if [ ${#bundles[@]} = 0 ]; then
  echo "No shard has left a bundle in $batch. Run the shards, or see their logs." >&2
  exit 1
fi
receipt import --key "$batch/keys.pub" "${bundles[@]}" >"$batch/imported.ndjson"

status=0
doctor --jobs "$batch/jobs.ndjson" | tee "$batch/findings.ndjson" || status=$?

# A finding that names no job is about the ledger itself.
if [ $# -gt 0 ] && [ "$status" -le 1 ] && jq -es 'all(.[:-1][]; .id)' "$batch/findings.ndjson" >/dev/null; then
  # The state may also hold earlier batches, and earlier versions of these jobs.
  receipt records --verified |
    jq -nc --slurpfile jobs "$batch/jobs.ndjson" --slurpfile findings "$batch/findings.ndjson" '
      (INDEX($jobs[]; .id) | delpaths([$findings[:-1][] | [.id]])) as $job
      | [inputs | select($job[.id] and $job[.id].base == .base)] | group_by(.id)[] | max_by(.receipt.seq)' |
    push-gate --allow-empty --protect "$(cat "$batch/source")" "$@" >"$batch/pushed.ndjson"
fi
exit "$status"
