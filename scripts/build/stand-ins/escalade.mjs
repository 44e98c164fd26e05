// With this library yargs lists the working folder and each above it, to guess a version that it is then given.
export default () => {
  throw new Error("Sealane looks for no package.json.");
};
