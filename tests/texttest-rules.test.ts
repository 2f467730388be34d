// Each suite here has the verdict that TextTest 4.4 gives it.
import fs from "node:fs";
import { onUnix, Workspace } from "./workspace";

function suite({ script = "", config = "", expected = "", files = {} }) {
  const project = new Workspace({
    "run.sh": `#!/bin/sh\n${script}\n`,
    "config.shop": `executable:\${TEXTTEST_ROOT}/run.sh\nfilename_convention_scheme:standard\n${config}\n`,
    "testsuite.shop": "Sale\n",
    "Sale/stdout.shop": expected,
    "Sale/stderr.shop": "",
    ...files,
  });
  for (const file of project.files())
    if (project.read(file).startsWith("#!")) fs.chmodSync(project.path(file), 0o755);
  return project;
}

const filter = (pattern) => `[run_dependent_text]\nstdout:${pattern}`;

const PASSING = {
  "a pattern that Python cannot compile is plain text": {
    script: String.raw`printf '%s\n' 'D:\Logs\b'`,
    config: filter(String.raw`D:\Logs`),
    expected: "D:\\Logs\\a\n",
  },
  "the built-in variables are set": {
    script: 'echo "${TEXTTEST_CHECKOUT:+1}${TEXTTEST_SANDBOX_ROOT:+2}${TEXTTEST_LOG_DIR:+3}"',
    expected: "123\n",
  },
  "CLEAR takes one value out of a list": {
    script: 'echo "$@"',
    expected: "-z home\n",
    files: { "options.shop": "-z abroad,home", "Sale/options.shop": "{CLEAR -z abroad}" },
  },
  "a wildcard in a folder names the result": {
    script: "mkdir east; echo 4 > east/sum.txt",
    config: "[collate_file]\nsum_*:*/sum.txt",
    files: { "Sale/sum_east.shop": "4\n" },
  },
  "test data may end in the app's name": {
    script: "cat rates.csv",
    config: "copy_test_path:rates.csv",
    expected: "near",
    files: { "rates.csv": "far", "Sale/rates.csv.shop": "near" },
  },
  "variables are expanded after every file is read": {
    script: "echo $TILL",
    expected: "till-2\n",
    files: { "environment.shop": "N:1\nTILL:till-$N", "Sale/environment.shop": "N:2" },
  },
  "the app's environment beats a nearer bare one": {
    script: "echo $N",
    expected: "1\n",
    files: { "environment.shop": "N:1", "Sale/environment": "N:2" },
  },
  "keys that cannot affect a verdict are ignored": {
    config: "unsaveable_version:nt\nsuppress_stderr_text:noise",
  },
  "death by a signal is an exit code": { script: "kill -TERM $$", files: { "Sale/exitcode.shop": "-15\n" } },
  "stdin is not inherited": { script: "cat", files: { "stdin.shop": "typed" } },
  "the sandbox is first on the PATH": {
    script: "date",
    config: "copy_test_path:date",
    expected: "never\n",
    files: { "Sale/date": "#!/bin/sh\necho never\n" },
  },
  "a folder with only another version's list is a suite": {
    files: { "testsuite.shop": "Sale\nLater\n", "Later/testsuite.shop.next": "" },
  },
  "merged data takes each file from the nearest folder": {
    script: "cat stock/*",
    config: "copy_test_path_merge:stock",
    expected: "AB",
    files: { "stock/a": "A", "stock/b": "far", "Sale/stock/b": "B" },
  },
  "test_data_environment points at the copy": {
    script: 'test "$RATES" = "$TEXTTEST_SANDBOX/rates" && cat "$RATES"',
    config: "copy_test_path:rates\n[test_data_environment]\nrates:RATES",
    expected: "7",
    files: { rates: "7" },
  },
  "extra_search_directory supplies files": {
    script: "echo $N",
    config: "[extra_search_directory]\nenvironment:${TEXTTEST_ROOT}/more",
    expected: "3\n",
    files: { "more/environment.shop": "N:3" },
  },
  "a checkout is found by its name": {
    script: 'cat "$TEXTTEST_CHECKOUT/version"',
    config: "default_checkout:stable\ncheckout_location:${TEXTTEST_HOME}/builds",
    expected: "2",
    files: { "builds/stable/version": "2" },
  },
  "collate_script's output is the result": {
    script: "printf 'b\\na\\n' > raw",
    config: "[collate_file]\nsorted:raw\n[collate_script]\nsorted:sort",
    files: { "Sale/sorted.shop": "a\nb\n" },
  },
  "a catalogue lists new files": {
    script: "touch receipt",
    config: "create_catalogues:true",
    files: {
      "Sale/catalogue.shop":
        "The following new files/directories were created:\n<Test Directory>\n----receipt\n",
    },
  },
};

const FAILING = {
  "a bare config is read by every app": {
    script: "echo late > till.log",
    files: { config: "[collate_file]\nlog:till.log" },
  },
  "discard_file takes no wildcard": {
    script: "echo wrong",
    config: "discard_file:std*",
    expected: "right\n",
  },
  "a space after the colon is part of a pattern": {
    script: "echo total 9",
    config: filter(" ot"),
    expected: "total 5\n",
  },
  "filters split lines at a lone CR": {
    script: String.raw`printf 'wait 2\rsum 9\n'`,
    config: filter("wait"),
    expected: "wait 1\rsum 5\n",
  },
  "the operating system's version of a result is the one read": {
    script: "echo dos",
    config: "home_operating_system:nt",
    expected: "dos\n",
    files: { "Sale/stdout.shop.posix": "unix\n" },
  },
  "a line that opens and closes a range opens none": {
    script: String.raw`printf '(a)\n9\n(b)\n'`,
    config: filter("({[->]})"),
    expected: "(a)\n5\n(b)\n",
  },
  "a file named like a result is one": { script: "echo short > audit.shop" },
  "a date is no number": {
    script: "echo paid 2020-01-08",
    config: "[floating_point_tolerance]\nstdout:2",
    expected: "paid 2020-01-07\n",
  },
};

onUnix.each(Object.entries(PASSING))("passes: %s", (_, parts) => {
  expect(suite(parts).verdicts()).toEqual({ Sale: "same" });
});

onUnix.each(Object.entries(FAILING))("fails: %s", (_, parts) => {
  expect(suite(parts).assay("check").status).toBe(1);
});

onUnix("data named by a variable is copied, and the suite's own is left alone", () => {
  const files = { ledger: "old\n", "environment.shop": "LEDGER:${TEXTTEST_ROOT}/ledger" };
  const script = 'echo new >> "$LEDGER"; cat "$LEDGER"';
  const project = suite({ script, config: "copy_test_path:$LEDGER", expected: "old\nnew\n", files });
  expect([project.verdicts(), project.read("ledger")]).toEqual([{ Sale: "same" }, "old\n"]);
});

onUnix("a listed folder that is missing is a warning", () => {
  expect(suite({ files: { "testsuite.shop": "Refund\nSale\n" } }).assay("check")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('testsuite.shop:1: there is no folder "Refund"'),
  });
});
