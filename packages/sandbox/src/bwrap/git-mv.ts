import { INSIDE, type Run } from "../interface.ts";

// `mv` copies where a rename is refused, and the copy can then be renamed freely.
const SCRIPT = `#!/bin/sh
lift() {
  while [ "$1" = -C ]; do cd "$2" && shift 2 || return; done
  [ "$1" = mv ] && shift || return
  while [ $# -gt 1 ]; do
    folder=\${1%/}
    [ -d "$folder" ] && [ ! -L "$folder" ] && mv -T -- "$folder" "$folder.$$" && mv -T -- "$folder.$$" "$folder"
    shift
  done
}
case " $* " in *" mv "*) (lift "$@") 2>/dev/null ;; esac
IFS=:
set -f
for folder in $PATH; do
  [ -x "$folder/git" ] && [ ! "$folder/git" -ef "$0" ] && exec "$folder/git" "$@"
done
exec /usr/bin/git "$@"
`;

/** An overlay refuses to rename a folder of its lower layers, and git, unlike most programs, then gives up. */
export const GIT_FOR_OVERLAYS: Run["files"] = { [`${INSIDE.bin}/git`]: { content: SCRIPT, executable: true } };
