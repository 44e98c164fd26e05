export const JOB_ID_PATTERN = /^(?![.-])(?!.*(\.\.|\.$|\.lock$))[\w.-]{1,200}$/;

// The rules of git check-ref-format --branch.
export const BRANCH_PATTERN =
  /^(?![-/.]|HEAD$|@$|refs\/)(?!.*(\.\.|\/\/|\/\.|@\{|\.lock(\/|$)|[/.]$))[^\0- \x7f~^:?*[\\]{1,240}$/;
