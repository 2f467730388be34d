import fs from "node:fs";
import { Repository } from "./repository";
import { isRunning, onUnix, testNeeding, until, Workspace } from "./workspace";

const SCHEMES = {
  standard: {
    stdin: "stdin",
    stdout: "stdout",
    stderr: "stderr",
    setting: "filename_convention_scheme:standard",
  },
  classic: { stdin: "input", stdout: "output", stderr: "errors", setting: "" },
};
const hasPython = new Workspace().run("python3", ["--version"]).status === 0;

describe.each(Object.entries(SCHEMES))("under the %s scheme", (_, { stdin, stdout, stderr, setting }) => {
  const filesOf = (program, config = "", files = {}) => ({
    "app.js": `const fs = require("fs"), args = process.argv.slice(2), env = process.env;\n${program}`,
    "tt/config.a": `${setting}\ninterpreter:node\nexecutable:\${TEXTTEST_HOME}/app.js\n${config}`,
    "tt/testsuite.a": "One",
    "tt/One/options.a": "",
    ...files,
  });
  const suite = (...parts) => new Workspace(filesOf(...parts));
  const printed = (project, test = "One") => project.pin().read(`tt/${test}/${stdout}.a`);

  testNeeding("python3", hasPython)(
    "a suite shaped like the kata's passes, fails on a change, and is approved",
    () => {
      const project = new Workspace({
        "python/fixture.py": "import sys\nprint('days', sys.argv[1])\n",
        "texttests/config.gr": `full_name:Kata\nexecutable:\${TEXTTEST_HOME}/python/fixture.py\nview_program:code\n${setting}`,
        "texttests/environment.gr": "# nothing\n",
        "texttests/testsuite.gr": "# The table\nThirtyDays",
        "texttests/ThirtyDays/options.gr": "30",
        [`texttests/ThirtyDays/${stdout}.gr`]: "days 30\r\n",
        [`texttests/ThirtyDays/${stderr}.gr`]: "",
      });
      const files = project.files();
      expect(project.verdicts()).toEqual({ "texttests/ThirtyDays": "same" });
      expect(project.edit("python/fixture.py", "'days'", "'weeks'").assay("check")).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(
          /- days 30\n {2}\+ weeks 30\n[^]*assay approve texttests\/ThirtyDays\n$/,
        ),
      });
      expect(project.assay("approve", "texttests/ThirtyDays").status).toBe(0);
      expect([project.read(`texttests/ThirtyDays/${stdout}.gr`), project.files()]).toEqual([
        "weeks 30\n",
        files,
      ]);
      expect([project.assay("check").status, project.assay("approve", "Thirty").status]).toEqual([0, 0]);
    },
  );

  test("config: scalars override, lists append, sections end, and imports are included", () => {
    const project = suite(
      `console.log(process.title, fs.readdirSync("."), "\\npid", process.pid)`,
      "import_config_file:more\ncopy_test_path: x ",
      {
        "tt/more":
          "# note\nexecutable:wrong\nbinary : ../app.js\ninterpreter:node --title='a:b c'\ncopy_test_path:y\n[test_colours]\nx:red\n[scrubbers]\ndefault:pid\n[end]",
        "tt/x": "",
        "tt/y": "",
      },
    );
    expect(printed(project)).toMatch(/^a:b c \[ 'x', 'y' \] \npid \d+\n$/);
    expect(project.assay("check").status).toBe(0);
  });

  test("suites nest, keep their order, and ignore unlisted folders", () => {
    const project = suite("", "", {
      "tt/testsuite.a": "Z\n# One\nIn\n",
      "tt/Z/x": "",
      "tt/In/testsuite.a": "B\r\nA",
      "tt/In/config.a": "",
      "tt/In/A/x": "",
      "tt/In/B/x": "",
    });
    expect(Object.keys(project.verdicts())).toEqual(["tt/Z", "tt/In/B", "tt/In/A"]);
  });

  test("options are joined, expanded, split with no shell, inherited and cleared", () => {
    const project = suite("console.log(JSON.stringify(args))", "", {
      "tt/testsuite.a": "One\nTwo",
      "tt/environment.a": "PAIR:p q",
      "tt/options.a": "-x 1 -y",
      "tt/One/options.a": "{CLEAR -y} $PAIR\n'${PAIR}' ;ls $TEXTTEST_ROOT",
      "tt/Two/options.a": "{CLEAR} z",
    });
    expect(JSON.parse(printed(project))).toEqual(["-x", "1", "p", "q", "p q", ";ls", project.path("tt")]);
    expect(printed(project, "Two")).toBe('["z"]\n');
  });

  test("the environment is inherited and extended, and the program runs in a fresh sandbox, on its input", () => {
    const program = `console.log(env.FOO, env.TEXTTEST_SANDBOX === process.cwd(), fs.readdirSync("."), fs.readFileSync(0, "utf8"), env.TEXTTEST_HOME); fs.writeFileSync("litter", "")`;
    const project = suite(program, "", {
      "tt/environment.a": "FOO:top",
      "tt/One/environment.a": "FOO:${FOO}:sub",
      [`tt/One/${stdin}.a`]: "typed",
    });
    expect(printed(project)).toBe(`top:sub true [] typed ${project.root}\n`);
    expect(project.assay("check", { cwd: "tt", env: { TEXTTEST_HOME: project.root } }).status).toBe(0);
  });

  test.each([
    ["a missing final newline", `"a\\n"`, `"a"`],
    ["another invalid byte", "Buffer.of(0xff)", "Buffer.of(0xfe)"],
  ])("%s is a change", (_, before, after) => {
    expect(suite(`process.stdout.write(${before})`).pin().edit("app.js", before, after).verdicts()).toEqual({
      "tt/One": "changed",
    });
  });

  test("an empty stderr with no expected file is new", () => {
    expect(suite("", "", { [`tt/One/${stdout}.a`]: "" }).verdicts()).toEqual({ "tt/One": "new" });
  });

  test("an exit code is one more result, which can go again", () => {
    const project = suite(`console.error("no"); process.exit(3)`).pin();
    expect([project.read("tt/One/exitcode.a"), project.read(`tt/One/${stderr}.a`)]).toEqual(["3\n", "no\n"]);
    expect(project.edit("app.js", "(3)", "(0)").assay("check")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/exitcode: It is no longer produced/),
    });
    expect([project.assay("approve", "--only", ".").status, project.read("tt/One/exitcode.a")]).toEqual([
      2,
      "3\n",
    ]);
    project.assay("approve", "--all");
    expect([project.files(/exitcode/), project.assay("check").status]).toEqual([[], 0]);
  });

  test("filters apply to both sides, and what is approved is unfiltered", () => {
    const config = `[run_dependent_text]\n${stdout}:{INTERNAL writedir}\n[unordered_text]\n${stdout}:job\n[floating_point_tolerance]\n${stdout}:0.1`;
    const project = suite(`console.log(process.cwd() + "\\njob a\\njob b\\n1.00")`, config);
    expect(printed(project).split("\n")).toHaveLength(5);
    expect(project.edit("app.js", "job a\\njob b\\n1.00", "job b\\njob a\\n1.05").assay("check").status).toBe(
      0,
    );
    expect(project.edit("app.js", "1.05", "1.2").assay("check").status).toBe(1);
  });

  test("data is copied or linked from the nearest folder, and written files are collated", () => {
    const program = `fs.appendFileSync("data/db", fs.readFileSync("rates")); fs.writeFileSync("out1.csv", "one")`;
    const config =
      "copy_test_path:data\nlink_test_path:rates\n[collate_file]\ndb:data/db\npart*:out*.csv\nuntouched:rates";
    const project = suite(program, config, {
      "tt/data/db": "far",
      "tt/One/data/db": "near",
      "tt/rates": "+",
    }).pin();
    expect(project.snapshot(/One\/(d|p|u)/)).toEqual({
      "tt/One/data/db": "near",
      "tt/One/db.a": "near+",
      "tt/One/part1.a": "one",
    });
  });

  test("kill_timeout ends the whole process group, and nothing is left to approve", async () => {
    const program = `const { pid } = require("child_process").spawn(process.execPath, ["-e", "for (;;);"]); fs.writeFileSync(env.TEXTTEST_HOME + "/pid", "" + pid)`;
    const project = suite(program, "kill_timeout:1", { [`tt/One/${stdout}.received.a`]: "stale" });
    expect(project.assay("check")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/limit of 1 s \(kill_timeout\)/),
    });
    expect(project.files(/received/)).toEqual([]);
    await until(() => !isRunning(Number(project.read("pid"))));
  });

  test.each([
    [
      "a missing executable",
      "executable:gone.js",
      {},
      /tt\/config.a:4: the executable "gone.js" was not found/,
    ],
    ["a missing interpreter", "interpreter:gone -x", {}, /tt\/config.a:4: the interpreter "gone"/],
    [
      "an unsupported key",
      "\n[performance_test_machine]\nx:y",
      {},
      /tt\/config.a:5: "performance_test_machine" is not supported/,
    ],
    ["an import of itself", "import_config_file:config.a", {}, /tt\/config.a:4: .*import each other/],
    [
      "a rerun of known bugs",
      "",
      { "tt/One/knownbugs.a": "[Flaky]\nrerun_count:1" },
      /"knownbugs.a" is not supported/,
    ],
    ["a path for a test", "", { "tt/testsuite.a": ".." }, /tt\/testsuite.a:1: ".." is a path/],
    ["no tests", "", { "tt/testsuite.a": "# One" }, /lists no test/],
  ])("%s is exit 2, with its place", (_, config, files, message) => {
    expect(suite("", config, files).assay("check")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(message),
    });
  });

  test("diff runs the command in each tree, after a build", () => {
    const build = {
      "build.js": `require("fs").copyFileSync("source.js", "built.js")`,
      "source.js": "console.log(1)",
      ".gitignore": "built.js",
    };
    const project = new Repository(filesOf("", `executable:../built.js\n[scrubbers]\n${stdout}:pid`, build));
    const diff = () => project.json("diff", "--build", "node build.js");
    project.write({ "source.js": "console.log(1); console.log('pid', process.pid)" });
    expect(diff()).toMatchObject({ status: 0, inputsTried: 1 });
    project.edit("source.js", "(1)", "(2)");
    expect(diff()).toMatchObject({
      status: 1,
      differences: [
        {
          id: "tt/One",
          before: expect.stringContaining("==\n1\n"),
          after: expect.stringContaining("==\n2\n"),
        },
      ],
    });
    project.run(process.execPath, ["build.js"]);
    expect(project.assay("diff")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/in HEAD\n.*not found.*--build/),
    });
  });

  if (setting === "") return;

  onUnix("a shell script can open its streams by name, and one that cannot run is located", () => {
    const project = suite("", "interpreter:\nexecutable:run.sh", {
      "tt/run.sh": "#!/bin/sh\ncat /dev/stdin > /dev/stderr",
      "tt/One/stdin.a": "in",
    });
    expect(project.assay("check")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/config.a:5: .*EACCES/),
    });
    fs.chmodSync(project.path("tt/run.sh"), 0o755);
    expect(project.pin().read("tt/One/stderr.a")).toBe("in");
  });

  onUnix("Java is inferred for a jar, and can be given a class name", () => {
    const project = suite("", "interpreter:\nexecutable:app.jar", {
      "bin/java": `#!/bin/sh\necho "$1" "$#"`,
      "tt/app.jar": "",
      "tt/environment.a": "PATH:$TEXTTEST_HOME/bin",
    });
    fs.chmodSync(project.path("bin/java"), 0o755);
    expect(printed(project)).toBe("-jar 2\n");
    expect(
      printed(
        project.edit("tt/config.a", "executable:app.jar", "interpreter:java\nexecutable:com.shop.Main"),
      ),
    ).toBe("com.shop.Main 1\n");
  });

  test("approving one test, or one result, spares the rest", () => {
    const project = suite("", "", { "tt/testsuite.a": "One\nOneMore", "tt/OneMore/options.a": "" });
    project.assay("check");
    project.assay("approve", "One", { cwd: "tt" });
    project.assay("approve", "tt/OneMore/stderr.received.a");
    expect(project.files(/received/)).toEqual(["tt/OneMore/stdout.received.a"]);
  });

  test("an expected file that the config cannot give is an orphan, which only --prune deletes", () => {
    const project = suite("", "", { "tt/One/output.a": "old", "tt/One/input.a": "kept" }).pin();
    expect(project.verdicts()).toEqual({ "tt/One": "same", "tt/One/output": "orphaned" });
    project.assay("approve", "--prune");
    expect(project.files(/put/)).toEqual(["tt/One/input.a"]);
  });

  test("diff runs a suite that is newer than the old side", () => {
    const project = new Repository({ "show.js": `console.log(require(process.argv[2]))`, "data.json": "1" });
    project.write({ "data.json": "2" }).assay("init", "--command", "node show.js ./data.json");
    expect(project.json("diff").differences).toMatchObject([{ before: expect.stringContaining("==\n1\n") }]);
  });

  test.each([
    [
      "the executable",
      (project) => ({ "tt/config.a": `interpreter:node\nexecutable:${project.path("lib/show.js")}` }),
    ],
    [
      "an option",
      (project) => ({
        "app.js": "require(process.argv[2])",
        "tt/One/options.a": `'${project.path("lib/show.js")}'`,
      }),
    ],
    [
      "a variable",
      (project) => ({ "app.js": `require("show")`, "tt/environment.a": `NODE_PATH:${project.path("lib")}` }),
    ],
  ])("diff follows an absolute path in %s into the old tree", (_, filesFor) => {
    const project = new Repository(filesOf("", "", { "lib/show.js": "console.log(1)" }));
    expect(project.write(filesFor(project)).commit().edit("lib/show.js", "1", "2").assay("diff").status).toBe(
      1,
    );
  });

  test("diff says when the old side borrows from today's tree, and when most tests fail on both sides", () => {
    const project = new Repository(filesOf("process.exit(1)")).write({ "untracked.txt": "" });
    project.write({ "tt/One/options.a": `'${project.path("untracked.txt")}'` });
    expect(project.assay("diff").stdout).toMatch(
      /untracked.txt is not in HEAD[^]*most tests ended with an error code/,
    );
  });

  test("another tool's config file is no suite", () => {
    expect(suite("", "", { "config.yml": "executable: x", "config.json": "{}" }).verdicts()).toEqual({
      "tt/One": "new",
    });
  });

  test("testCases and review take a suite's tests", async () => {
    const project = suite("console.log(1)", "", {
      "a.test.ts": `require("golden-assay/jest").testCases(__dirname);`,
    });
    expect(project.jest().tests).toMatchObject([{ title: "tt/One", status: "failed" }]);
    const running = project.startAtTerminal(["review"]);
    running.child.stdin.write("aa");
    expect([await running.ended, running.output]).toEqual([
      0,
      expect.stringContaining("new tt/One (stdout)"),
    ]);
    expect(project.jest().status).toBe(0);
  });

  test("--watch follows the program and the suite", async () => {
    const project = suite(`console.log(1); fs.writeFileSync(env.TEXTTEST_HOME + "/log.txt", "x")`).pin();
    const running = project.start(["check", "--watch"]);
    try {
      await running.next(/1 same[^]*Watching/);
      project.edit("app.js", "log(1)", "log(2)");
      await running.next(/1 changed[^]*Watching/);
      project.assay("approve", "--all");
      await running.next(/1 same[^]*Watching/);
    } finally {
      running.child.kill();
    }
  });
});
