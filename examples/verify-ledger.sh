#!/usr/bin/env bash
# Verifies a ledger without Sealane, as docs/evidence-format.md describes it. It needs jq, sha256sum and OpenSSL 3.
# Usage: verify-ledger.sh FOLDER PUBLIC_KEY [HEAD]
# FOLDER is an unpacked bundle, whose anchor gives the head, or a state. A state needs HEAD to show that it is whole.
set -euo pipefail
folder=$1 key=$2 head=${3:-}
ledger=$folder/ledger.ndjson
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "NOT INTACT: $1" >&2
  exit 1
}

# A signature covers its line less the member "sig", which comes last.
is_signed() {
  printf '%s}' "${1%,\"sig\":*}" >"$work/message"
  jq -r .sig <<<"$1" | openssl base64 -d -A >"$work/signature"
  openssl pkeyutl -verify -rawin -pubin -inkey "$key" -in "$work/message" -sigfile "$work/signature" >/dev/null
}

seq=0 prev=null
while IFS= read -r line || { [ -n "$line" ] && fail "the last line is incomplete"; }; do
  seq=$((seq + 1))
  [ "$(jq -r '"\(.v) \(.seq) \(.prev)"' <<<"$line")" = "1 $seq $prev" ] || fail "line $seq does not follow the one before"
  prev=sha256:$(printf %s "$line" | sha256sum | cut -c1-64)
  last=$line
done <"$ledger"

# The last line holds the hash of the one before it, and so on, so one signature vouches for all.
if [ "$seq" = 0 ] || ! is_signed "$last"; then fail "the last line is not signed by $key"; fi

if [ -z "$head" ]; then
  [ -f "$folder/anchor.json" ] || fail "there is no anchor.json, so give the expected head"
  is_signed "$(cat "$folder/anchor.json")" || fail "the anchor is not signed by $key"
  head=$(jq -r .head "$folder/anchor.json")
fi
[ "$head" = "$prev" ] || fail "the ledger ends at $prev, not at $head"

pruned=$(jq -n '[inputs | select(.kind == "prune").before] | max // 0' "$ledger")
jq -r --argjson pruned "$pruned" '.job // empty, .blocks[]?, .files[]?, (select(.seq >= $pruned) | .logs[]?)
  | ltrimstr("sha256:") | "\(.)  objects/\(.)"' "$ledger" | sort -u >"$work/sums"
[ ! -s "$work/sums" ] || (cd "$folder" && sha256sum --quiet --strict -c "$work/sums") || fail "an object is missing or changed"

jq -r 'select(.kind == "receipt") | "\(.seq)\t\(.id)\t\(if .verified then "verified" else .failure.code end)"' "$ledger"
echo "Intact: $seq entries, head $prev"
