import { type Call, moduleCall, scriptIndex, shellOperand, valuesOf } from "./calls.ts";

/** What a program hands control to. */
export interface Lead {
  /**
   * `program` is run by its path, `shell` and `script` by a shell and another interpreter, and `module` by `python -m`.
   * `inline` is the string of `sh -c`, and `include` what a makefile includes.
   */
  kind: "program" | "shell" | "script" | "module" | "inline" | "package" | "make" | "include";
  /** Where it runs. */
  folder: string;
  /** From that folder, the files that may hold it. */
  files: string[];
  /** make's targets, the one package script, or the inline string. */
  names: string[];
}

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

/** Each `folder` is as the command gives it, from the one in which the command runs. */
export function leadsOf(call: Call): Lead[] {
  return [...(call.program.includes("/") ? [leadTo("program", [call.program])] : []), ...leadsByFamily(call)];
}

export function leadTo(kind: Lead["kind"], files: string[], names: string[] = [], folder = "."): Lead {
  return { kind, folder, files, names };
}

export function moduleFiles(module: string): string[] {
  const path = module.replaceAll(".", "/");
  return [`${path}.py`, `${path}/__main__.py`];
}

/** Node completes a name. One with a wildcard would then cover every folder's index. */
function scriptFiles(script: string): string[] {
  return script.includes("*") ? [script] : [script, `${script}.js`, `${script}/index.js`];
}

function leadsByFamily({ family, args }: Call): Lead[] {
  const operands = [...new Set(args)].filter((word) => !word.startsWith("-"));
  if (family === "package") {
    const [folder] = valuesOf(args, /^(--prefix|-C|--dir|--cwd)$/);
    const names = [...operands, ...valuesOf(args, /^--run$/), ...(operands.includes("t") ? ["test"] : [])];
    return (names.length > 0 ? names : ["install"]).map((name) => leadTo("package", ["package.json"], [name], folder));
  }
  if (family === "make") {
    const [[folder], files] = [valuesOf(args, /^(-C|--directory)$/), valuesOf(args, /^(-f|--file)$/)];
    const values = new Set([folder, ...files]);
    const targets = operands.filter((word) => !values.has(word) && !/=|^[\d*]+$|^\$/.test(word));
    return [leadTo("make", files.length > 0 ? files : MAKEFILES, targets, folder)];
  }
  if (family === "powershell") {
    const script = operands.find((word) => word.endsWith(".ps1")) ?? operands[0];
    return script ? [leadTo("shell", [script])] : [];
  }
  if (family === "shell") {
    const { at, isInline } = shellOperand(args);
    const operand = args.slice(at, at + 1);
    return at === -1 ? [] : [isInline ? leadTo("inline", [], operand) : leadTo("shell", operand)];
  }
  if (family !== "interpreter") return [];
  const [script, [module]] = [args[scriptIndex(args)], moduleCall(args)];
  return [
    ...(script ? [leadTo("script", scriptFiles(script))] : []),
    ...(module ? [leadTo("module", moduleFiles(module))] : []),
  ];
}
