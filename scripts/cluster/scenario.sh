#!/usr/bin/env bash
# Takes 200 jobs through examples/batch as a plain user with a shared HOME. One shard is requeued and one node dies.
set -euo pipefail
# shellcheck source=scripts/cluster/slurm.sh
. "$(dirname "$0")/slurm.sh"

JOBS=200 SHARDS=10

say() { printf '[%3d s] %s\n' $SECONDS "$1"; }
operator() { setpriv --reuid nobody --regid nogroup --clear-groups env HOME="$DIR/home" "$@"; }

# Usage: expect WHAT WANTED SEEN
expect() {
  [ "$2" = "$3" ] || fail "$1: expected $2, saw $3"
  say "ok: $1: $3"
}

commit() {
  operator git -C repo -c user.name=Test -c user.email=test@example.invalid commit -q --allow-empty -m "$1"
}

prepare_batch() {
  install -d -o nobody "$DIR/home"
  cd "$DIR/home"
  operator git init -q -b main repo
  commit Start
  operator git clone -q --bare repo origin.git
  operator git -C repo remote add origin "$PWD/origin.git"
  jq -nc --argjson jobs $JOBS 'range(1; $jobs + 1) | {id: "job-\(.)", repo: "repo",
    agent: {backend: "command", command: "sleep 0.2; echo \(.) > answer"},
    verify: {command: "grep -qx \(.) answer"}}' >jobs.ndjson
  operator ../batch/prepare.sh jobs.ndjson batch $SHARDS
  commit "The branch moves on while the batch waits"
}

bundles_reach() { [ "$(find batch -name '*.tar' | wc -l)" -ge "$1" ]; }

# Whether the node has finished a few jobs of its shard, and is far from the end.
is_midway() {
  local finished
  finished=$(cat "$DIR/local/$1"/sealane-shard-*/records.ndjson | wc -l)
  [ "$finished" -ge 2 ] && [ "$finished" -le 8 ]
}

shard_on() { squeue --noheader --states running --nodelist "$1" --format %K; }

run_batch() {
  operator ../batch/slurm.sh batch &
  local array=$!

  await "node1 to be midway through a shard" is_midway node1
  REQUEUED=$(shard_on node1)
  scontrol requeue "$(squeue --noheader --states running --nodelist node1 --format %i)"
  say "Requeued shard $REQUEUED, which node1 was running"

  await "half of the shards" bundles_reach $((SHARDS / 2))
  await "node2 to be midway through a shard" is_midway node2
  LOST=$(shard_on node2)
  kill_node node2
  say "Killed node2, which was running shard $LOST"

  local status=0
  operator ../batch/merge.sh batch >midway.ndjson || status=$?
  expect "merge.sh midway exits" 1 $status
  say "doctor names $(grep -c receipt_missing midway.ndjson) missing jobs"

  await "the array to end" queue_is_empty
  wait $array || fail "sbatch --wait exited $?"
}

queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

check_outcome() {
  expect "node2 is" 'down*' "$(sinfo --noheader --nodes node2 --format %T)"
  expect "shard $LOST was finished by" node1 "$(find "batch/shard-$LOST" -name 'node1.*.tar' -printf node1 -quit)"
  expect "bundles of the requeued shard" 2 "$(find "batch/shard-$REQUEUED" -name '*.tar' | wc -l)"
  expect "jobs that reached a verdict, counting repeats" $JOBS "$(cat batch/shard-*/*.settled | wc -l)"

  operator ../batch/merge.sh batch --push origin --quiet || fail "merge.sh exited $?"
  local verified
  verified=$(jq -s 'map(select(.kind == "receipt" and .verified))' .sealane/ledger.ndjson)
  expect "verified receipts in the merged ledger" $JOBS "$(jq length <<<"$verified")"
  expect "jobs with exactly one" $JOBS "$(jq 'group_by(.id) | map(select(length == 1)) | length' <<<"$verified")"
  expect "their base" "$(operator git -C repo rev-parse HEAD~)" "$(jq -r 'map(.base) | unique[]' <<<"$verified")"
  expect "branches pushed" $JOBS "$(operator git -C origin.git for-each-ref refs/heads/sealane | wc -l)"
  expect "the answer on sealane/job-137" 137 "$(operator git -C origin.git show sealane/job-137:answer)"
  expect "doctor --jobs says ok" true "$(operator doctor --jobs jobs.ndjson | jq .ok)"
}

start_controller
start_node 1
start_node 2
await "both nodes to register" nodes_are_idle
say "$(sinfo --version) is up with two nodes"
prepare_batch
run_batch
check_outcome
say PASSED
