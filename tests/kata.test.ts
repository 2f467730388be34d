import fs from "node:fs";
import { Workspace } from "./workspace";

const STOCK = "name,sellIn,quality\nCrème “brûlée”,2,9\n";

test.each([
  ["CRLF and a BOM", Buffer.from(`\ufeff${STOCK.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", Buffer.from(`\ufeff${STOCK}`, "utf16le")],
  ["big-endian UTF-16 with no BOM", Buffer.from(STOCK, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(STOCK.replace("“", "\x93").replace("”", "\x94"), "latin1")],
])("a file saved with %s reads like a clean one", (_, bytes) => {
  const { stdout } = new Workspace({ "stock.csv": bytes }).assay(
    "kata",
    "gilded-rose",
    "stock.csv",
    "--days",
    "1",
  );
  expect(stdout).toBe("-------- day 0 --------\nname, sellIn, quality\nCrème “brûlée”, 2, 9\n");
});

test.each([
  [["gilded-rose", "in.txt"], "name,sellIn,quality\nAle,1,ten\n", /^in\.txt:2: .*"ten"/],
  [["bowling", "-"], "\n3,11\n", /^stdin:2: .*frame 1, roll 2/],
  [["movement", "in.txt"], "players 2\nmove Ghost to 1 1 0\n", /^in\.txt:2: .*Ghost/],
  [["bowling", "in.txt"], "Ann\0: X X X X X X\n", /^in\.txt:1: control character U\+0000/],
  [["bowling", "in.txt"], `a${"\u0315\u0300".repeat(16)}: X`, /^in\.txt:1: .*30 accents/],
  [["movement", "absent.txt"], "", /^absent\.txt: there is no such file/],
  [["saucer", "--days", "3"], "", /unknown option '--days'/],
  [["saucer", "--step", "fast"], "", /'fast' is invalid/],
  [["saucer", "--rules", "new"], "", /story, published/],
  [["gilded-rose", "--days", "1000001"], "", /1,000,000 days/],
  [["tennis"], "", /no engine "tennis"/],
])("kata %j is exit 2 with the place and the cause", (words, input, message) => {
  const result = new Workspace({ "in.txt": input }).assay("kata", ...words, { input });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("an input over 64 MiB is refused by name", () => {
  const project = new Workspace({ "big.txt": "" });
  fs.truncateSync(project.path("big.txt"), 64 * 1024 * 1024 + 1);
  expect(project.assay("kata", "bowling", "big.txt")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("64 MiB"),
  });
});

test("--format svg prints a picture", () => {
  const { stdout } = new Workspace({}).assay("kata", "saucer", "--format", "svg");
  expect(stdout).toMatch(/^<svg .*<\/svg>\n$/s);
});
