import { fold } from "./spelling.ts";

/** Names of files and folders, which count at any depth. `*` is any text within one name. */
const NAMES_BY_REASON = {
  "configures CI": `.github .gitlab .gitlab-ci.y*ml *.gitlab-ci.yml .gitea .forgejo .circleci .buildkite .ci .travis.yml
    .drone.* .woodpecker* .semaphore .teamcity .tekton .cirrus.* .builds .build.yml .azure-pipelines* .azuredevops
    azure-pipelines*.y*ml bitbucket-pipelines.yml appveyor.yml .appveyor.yml jenkinsfile jenkinsfile.* *.jenkinsfile
    cloudbuild.y*ml cloudbuild.json buildspec.y*ml .readthedocs.y*ml .mergify.yml renovate.json* .renovaterc* zizmor.y*ml`,
  "decides who reviews a change": "codeowners",
  "instructs or configures an agent": `agents.md agents.override.md claude.md claude.local.md gemini.md .claude .claude.json
    .claude-plugin .codex .agents .opencode opencode.json opencode.jsonc .mcp.json .devin .gemini .cursor .cursorrules
    .windsurf .windsurfrules .clinerules .aider*`,
  "is or configures a git hook": `.husky .huskyrc* .githooks githooks .git-hooks git-hooks .hooks .lefthook* lefthook*.y*ml
    lefthook.toml lefthook.json .pre-commit-config.y*ml .overcommit.yml .lintstagedrc* lint-staged.config.*
    .simple-git-hooks*`,
  "tells git what to fetch or run": ".gitmodules .gitattributes .lfsconfig .gitconfig",
  "is obeyed by a shell, an editor or a package manager": `.envrc .vscode .devcontainer .devcontainer.json mise.toml
    .mise.toml .npmrc .yarnrc .yarnrc.yml .pnpmfile.*`,
  "is Sealane's config or state": "sealane.json .sealane",
};

const GIT_HOOK =
  /(^|\/)(pre-(commit|push|rebase|merge-commit)|post-(checkout|commit|merge|rewrite)|(prepare-)?commit-msg)(\.sh)?$/;
// On Windows, GITHUB~1 opens .github and GITMOD~1 opens .gitmodules.
const SHORT_NAME = /(^|\/)(git(hub|lab|mod|att|hoo)|claude|codeow|gi7eba|gi7d29)~\d/;

const PATTERNS = Object.entries(NAMES_BY_REASON).map(([reason, names]): [string, RegExp] => {
  const choices = names.split(/\s+/).map((name) => name.replaceAll(".", "\\.").replaceAll("*", "[^/]*"));
  return [reason, new RegExp(`(^|/)(${choices.join("|")})([/:]|$)`)];
});

/** Why a path is protected in every repository, if it is. */
export function reasonByName(path: string): string | undefined {
  const folded = fold(path);
  if (GIT_HOOK.test(folded)) return "is named like a git hook";
  if (SHORT_NAME.test(folded)) return "is a protected name's short form on Windows";
  return PATTERNS.find(([, pattern]) => pattern.test(folded))?.[0];
}
