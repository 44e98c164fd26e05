#!/usr/bin/env bash
# Runs one shard of a batch, and leaves its evidence as a bundle in BATCH/shard-I/. Running it again takes up the jobs
# that have no verdict yet. It exits 0 once all have one, pass or fail: merge.sh answers for the outcome.
set -euo pipefail
shopt -s nullglob

if [ $# -lt 2 ]; then
  echo "Usage: shard.sh BATCH I [options of sealane run]" >&2
  exit 2
fi
batch=$1 index=$2
shift 2
shards=$(cat "$batch/shards")
out=$batch/shard-$index
if ! [[ $index =~ ^[1-9][0-9]{0,5}$ ]] || [ "$index" -gt "$shards" ]; then
  echo "$batch has the shards 1 to $shards, and no shard $index." >&2
  exit 2
fi

# A throwaway HOME gets a new key. Better to learn that now than after the work is paid for.
key=$(receipt key | sed -n 2p)
if ! grep -qF "$key" "$batch/keys.pub"; then
  echo "The batch does not trust the signing key of $HOSTNAME. Set SEALANE_SIGNING_KEY or SEALANE_SIGNING_KEY_FILE" \
    "to a trusted one or, if this key lasts, add the output of \`receipt key\` to $batch/keys.pub." >&2
  exit 2
fi

# Each attempt has its own state and anchor on the local disk, so a shared HOME is no trouble.
mkdir -p "$out"
work=$(mktemp -d -t "sealane-shard-$index.XXXXXXXX")
export SEALANE_STATE=$work/state XDG_STATE_HOME=$work/anchors
attempt=$out/$HOSTNAME.${work##*.}

cat /dev/null "$out"/*.settled >"$work/settled"
jq -c --rawfile ids "$work/settled" '
  INDEX($ids | split("\n")[]; .) as $settled | ., inputs | select($settled[.id] | not)' \
  "$batch/jobs.ndjson" >"$work/jobs.ndjson"

# In the background, so that a scheduler's SIGTERM ends the run at once and what is finished is still exported.
sealane run "$work/jobs.ndjson" --shard "$index/$shards" --allow-empty "$@" >"$work/records.ndjson" &
run=$!
trap 'kill "$run" 2>/dev/null || true' TERM INT HUP
status=0
wait "$run" || status=$?
# A signal cuts the first wait short.
until wait; do :; done

if [ -s "$SEALANE_STATE/ledger.ndjson" ]; then
  if ! receipt export -o "$attempt.tar"; then
    echo "The work is kept. Export it with:" \
      "XDG_STATE_HOME=$XDG_STATE_HOME receipt export --state $SEALANE_STATE -o $attempt.tar" >&2
    exit 3
  fi
  jq -rR 'fromjson? | select(.receipt.status == "pass")
    | select(.receipt.verified or .dispatch.status == "fail" or .grade.status == "fail").id' \
    "$work/records.ndjson" >"$attempt.partial"
  mv "$attempt.partial" "$attempt.settled"
fi
chmod -R u+rwX "$work"
rm -rf "$work"
[ "$status" -le 1 ] || exit "$status"
