#!/usr/bin/env bash
# Opens a draft pull request for each pushed branch that has none. Arguments go to `gh pr create`.
#
#   push-gate --push origin < receipts.ndjson > pushed.ndjson
#   draft-pull-requests.sh --base main < pushed.ndjson
set -euo pipefail

jq -c 'select(.ok and .push.remote) | .push' | while IFS= read -r push; do
  branch=$(jq -r .branch <<<"$push")
  existing=$(gh pr list --head="$branch" --state=all --json=number --jq=length </dev/null)
  [ "$existing" = 0 ] || continue
  jq -j .body <<<"$push" |
    gh pr create --draft --head="$branch" --title="$(jq -r .title <<<"$push")" --body-file=- "$@"
done
