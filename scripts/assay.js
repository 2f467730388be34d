// Runs this checkout's `assay`, installed and built from today's source.
require("./set-up")();
require("../dist/cli/main");
