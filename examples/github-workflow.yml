# Runs jobs.ndjson, and pushes a branch for each verified job. Copy it to .github/workflows/.
name: Sealane

on: workflow_dispatch

permissions: {}

jobs:
  sealane:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Let git push with this run's token
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh auth setup-git

      - uses: actions/setup-node@v4
        with:
          node-version: 24

      - name: Install the agent
        run: npm install -g @openai/codex

      # Name the repository that you get Sealane from, and a commit of it.
      - id: sealane
        uses: OWNER/sealane@COMMIT
        with:
          jobs: jobs.ndjson
          push: origin
        # No sandbox sees these.
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          SEALANE_SIGNING_KEY: ${{ secrets.SEALANE_SIGNING_KEY }}
          GH_TOKEN: ${{ github.token }}

      # Whoever can read the repository can read these: prompts, hidden tests and logs.
      - if: ${{ !cancelled() && steps.sealane.outputs.folder }}
        uses: actions/upload-artifact@v4
        with:
          name: sealane
          path: ${{ steps.sealane.outputs.folder }}
