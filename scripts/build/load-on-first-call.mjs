/**
 * An esbuild plugin for libraries that are slow to load and export functions only. Each is loaded when one of
 * its functions is first called, so a tool that never calls one never pays for it.
 */
export function loadOnFirstCall(exportsByLibrary) {
  const namespace = "on-first-call";
  return {
    name: namespace,
    setup(build) {
      const filter = new RegExp(`^(${Object.keys(exportsByLibrary).join("|")})$`);
      build.onResolve({ filter }, async ({ path, kind, resolveDir }) => {
        if (kind !== "import-statement") return undefined;
        const real = await build.resolve(path, { kind: "require-call", resolveDir });
        return { path: real.path, namespace, sideEffects: false, pluginData: exportsByLibrary[path] };
      });
      build.onLoad({ filter: /./, namespace }, ({ path, pluginData: names }) => ({
        contents: names
          .map(
            (name) => `const _${name} = (...args) => require(${JSON.stringify(path)}).${name}(...args);
              export { _${name} as ${name} };`,
          )
          .join("\n"),
        resolveDir: "/",
      }));
    },
  };
}
