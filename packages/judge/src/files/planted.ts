import type { Project } from "./mixed/build/project.ts";
import type { Reach } from "./reach/reach.ts";

/** Tells a new file that the base's build would read as a part of its program. */
export function plantedTeller(reach: Reach, project: Project): (path: string) => Promise<boolean> {
  // As in `-include $(OBJS:.o=.d)`.
  const includesDependencies = [...reach.files].some((file) => /\.d(?![\w./])/.test(file));
  // `find_package` and `include` search the project's folders of modules before CMake's own.
  return async (path) => (path.endsWith(".cmake") ? project.usesCmake() : includesDependencies && path.endsWith(".d"));
}
