name: Sealane
description: Runs coding agents in a sandbox, grades their patches, and keeps the work that it can prove

inputs:
  jobs:
    description: The job file
    required: true
  config:
    description: The config file. One that git tracks is used only if it is named here
    default: ""
  parallel:
    description: How many jobs run at once
    default: "2"
  push:
    description: The remote that gets each verified job's branch. With none, nothing is pushed
    default: ""
  exit-zero:
    description: With "true", a job that is not verified does not fail the step
    default: "false"

outputs:
  folder:
    description: The folder of records.ndjson, report.html, junit.xml and evidence.tar
    value: ${{ steps.install.outputs.folder }}
  state:
    description: The state folder, for doctor and receipt in later steps
    value: ${{ steps.install.outputs.state }}

runs:
  using: composite
  steps:
    - id: install
      name: Install Sealane and bubblewrap
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/set-up.sh"
        [ -x "$GITHUB_ACTION_PATH/dist/bin/sealane" ] || "$GITHUB_ACTION_PATH/scripts/prepare.sh"
        own=$(mktemp -d "$RUNNER_TEMP/sealane.XXXXXX")
        mkdir "$own/results"
        printf '%s\n' "folder=$own/results" "state=$own/state" >> "$GITHUB_OUTPUT"
        echo "$GITHUB_ACTION_PATH/dist/bin" >> "$GITHUB_PATH"

    # Ubuntu 24.04 lets a program use user namespaces only if its profile says so. This allows bubblewrap alone,
    # and until the runner restarts.
    - name: Let bubblewrap past AppArmor
      shell: bash
      run: |
        if ! bwrap --unshare-all --ro-bind / / true && command -v apparmor_parser > /dev/null; then
          printf 'abi <abi/4.0>,\nprofile bwrap "%s" flags=(unconfined) {\n  userns,\n}\n' \
            "$(realpath "$(command -v bwrap)")" | sudo -n apparmor_parser --replace
        fi

    - id: host
      name: Check the runner
      shell: bash
      env:
        SEALANE_STATE: ${{ steps.install.outputs.state }}
        CONFIG: ${{ inputs.config }}
      run: sealane doctor --host ${CONFIG:+"--config=$CONFIG"} > /dev/null

    - name: Run the jobs
      shell: bash
      env:
        SEALANE_STATE: ${{ steps.install.outputs.state }}
        FOLDER: ${{ steps.install.outputs.folder }}
        JOBS: ${{ inputs.jobs }}
        CONFIG: ${{ inputs.config }}
        PARALLEL: ${{ inputs.parallel }}
        PUSH: ${{ inputs.push }}
        EXIT_ZERO: ${{ inputs.exit-zero }}
      run: |
        flags=("--parallel=$PARALLEL" ${CONFIG:+"--config=$CONFIG"} ${PUSH:+"--push=$PUSH"})
        if [ "$EXIT_ZERO" = true ]; then flags+=(--exit-zero); fi
        # The log quotes agents, and the runner obeys commands that it finds in a log.
        resume=$(cat /proc/sys/kernel/random/uuid)
        echo "::stop-commands::$resume" >&2
        trap 'echo "::$resume::" >&2' EXIT
        sealane run "${flags[@]}" < "$JOBS" > "$FOLDER/records.ndjson"

    - name: Write the summary and the reports
      if: ${{ !cancelled() && steps.host.outcome == 'success' }}
      shell: bash
      env:
        SEALANE_STATE: ${{ steps.install.outputs.state }}
        FOLDER: ${{ steps.install.outputs.folder }}
        JOBS: ${{ inputs.jobs }}
      run: |
        status=0
        report() { sealane receipt report "--jobs=$JOBS" --exit-zero --format "$1" || status=$?; }
        report markdown >> "$GITHUB_STEP_SUMMARY"
        report junit > "$FOLDER/junit.xml"
        report html > "$FOLDER/report.html"
        sealane receipt export --output "$FOLDER/evidence.tar"
        exit "$status"
