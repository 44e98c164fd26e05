#!/usr/bin/env bash
# Writes a state with every kind of ledger entry into a new folder, as an unpacked bundle with its public key.
# Usage, after make build: scripts/make-state-fixture.sh tests/fixtures/state-vN
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=$(realpath -m "$1")
mkdir -p "$(dirname "$out")"
mkdir "$out"

# Evidence records paths, so it is made in a neutral folder, with its own HOME and key and a copy of node.
work=$(mktemp -d /tmp/sealane-fixture-XXXXXX)
trap 'rm -rf "$work"' EXIT
mkdir "$work/home" "$work/bin" "$work/repo"
cp "$(command -v node)" "$work/bin"
cp -r "$root/dist" "$work"
cd "$work"
run() { env -i HOME="$work/home" PATH="$work/dist/bin:$work/bin:/usr/bin:/bin" SEALANE_STATE="$work/state" "$@"; }

echo wrong >repo/answer
run git -C repo init -q -b main
run git -C repo config user.name Sealane
run git -C repo config user.email sealane@example.invalid
run git -C repo add answer
run git -C repo commit -q -m Start

# shellcheck disable=SC2016
verify='grep -q right answer && r=ok || r="not ok"; printf "1..1\n%s 1 - is right\n" "$r" > $REPORT; [ "$r" = ok ]'
job() {
  jq -cn --arg id "$1" --arg answer "$2" --arg repo "$work/repo" --arg verify "$verify" \
    '{id: $id, repo: $repo, agent: {backend: "command", command: "echo \($answer) | tee answer"}, verify: {command: $verify}}'
}
{ job pruned right && job pushed "all right" && job imported "right too"; } >jobs.ndjson

sed -n 1p jobs.ndjson | run sealane run
run sealane gc --prune-logs 0
rm -r home/.local
run receipt reanchor --reason "The anchor was deleted"
sed -n 2p jobs.ndjson | run sealane run --push .
job failed nonsense | run sealane run --exit-zero
sed -n 3p jobs.ndjson | run sealane run --state node
run receipt export --state node -o node.tar
run receipt import node.tar
run receipt close --jobs jobs.ndjson

run receipt export | tar -xm -C "$out"
run receipt key >"$out/key.pub"
