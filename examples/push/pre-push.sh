#!/bin/sh
# Copy this to .git/hooks/pre-push. git then pushes a branch of Sealane's only as it was verified.
# If the state is not .sealane at the top of the work tree, export SEALANE_STATE.
exec push-gate pre-push "$@"
