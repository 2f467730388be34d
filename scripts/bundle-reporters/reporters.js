// The tools that `assay review --tool` lists, by name.
const { searchForExecutable } = require("approvals/lib/AUtils");
const { GenericDiffReporterBase } = require("approvals/lib/Reporting/GenericDiffReporterBase");

/** The package's own reporter finds Visual Studio through a native addon that it does not install. */
class VisualStudioReporter extends GenericDiffReporterBase {
  constructor() {
    super("VisualStudio");
    this.exePath = searchForExecutable("devenv.exe");
    this.setCommandArgs = (approved, received) => ["/diff", received, approved];
  }
}

module.exports = {
  beyondcompare: require("approvals/lib/Reporting/Reporters/beyondcompareReporter").default,
  codium: require("approvals/lib/Reporting/Reporters/codiumReporter").default,
  diffmerge: require("approvals/lib/Reporting/Reporters/diffmergeReporter"),
  gitdiff: require("approvals/lib/Reporting/Reporters/gitdiffReporter").default,
  icdiff: require("approvals/lib/Reporting/Reporters/icdiffReporter").default,
  kdiff3: require("approvals/lib/Reporting/Reporters/kdiff3Reporter").default,
  kompare: require("approvals/lib/Reporting/Reporters/kompareReporter").default,
  meld: require("approvals/lib/Reporting/Reporters/meldReporter").default,
  opendiff: require("approvals/lib/Reporting/Reporters/opendiffReporter").default,
  p4merge: require("approvals/lib/Reporting/Reporters/p4mergeReporter").default,
  tortoisemerge: require("approvals/lib/Reporting/Reporters/tortoisemergeReporter").default,
  vimdiff: require("approvals/lib/Reporting/Reporters/vimdiffReporter").default,
  visualstudio: VisualStudioReporter,
  vscode: require("approvals/lib/Reporting/Reporters/vscodeReporter").default,
};
