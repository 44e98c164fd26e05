# Copy this to .github/workflows/, and set:
#   the variable SEALANE_PACKAGE     what npm installs Sealane from, pinned to a commit
#   the secret SEALANE_SIGNING_KEY   from `openssl genpkey -algorithm ed25519`
#   the secret OPENAI_API_KEY
name: Sealane batch
on: workflow_dispatch
permissions: {}

env:
  SHARDS: 4
  SEALANE_PACKAGE: ${{ vars.SEALANE_PACKAGE }}

jobs:
  shard:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4] # 1 to SHARDS
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          npm install --global "$SEALANE_PACKAGE" @openai/codex
      - name: Run the shard
        env:
          SHARD: ${{ matrix.shard }}
          SEALANE_SIGNING_KEY: ${{ secrets.SEALANE_SIGNING_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        # Every job of a run checks out one commit, so each prepares the same batch.
        run: |
          scripts=$(npm root --global)/sealane/examples/batch
          "$scripts/prepare.sh" jobs.ndjson "$RUNNER_TEMP/batch" "$SHARDS"
          exec "$scripts/shard.sh" "$RUNNER_TEMP/batch" "$SHARD" -j 2
      # Whoever can read the repository can read these: prompts, hidden tests and logs.
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}-${{ github.run_attempt }}
          path: ${{ runner.temp }}/batch/shard-${{ matrix.shard }}/*.tar
          if-no-files-found: ignore

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install
        run: npm install --global "$SEALANE_PACKAGE"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shard-all
          merge-multiple: true
      - name: Merge, check and push
        env:
          SEALANE_SIGNING_KEY: ${{ secrets.SEALANE_SIGNING_KEY }}
          GH_TOKEN: ${{ github.token }}
        run: |
          scripts=$(npm root --global)/sealane/examples/batch
          "$scripts/prepare.sh" jobs.ndjson "$RUNNER_TEMP/batch" "$SHARDS"
          mv "$RUNNER_TEMP/shard-all" "$RUNNER_TEMP/batch/"
          gh auth setup-git
          "$scripts/merge.sh" "$RUNNER_TEMP/batch" --push origin
