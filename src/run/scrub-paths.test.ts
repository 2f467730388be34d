import path from "node:path";
import { scrubPaths } from "./scrub-paths";

test("each of the project's paths in a list is scrubbed, and keeps its own end", () => {
  const [views, pages] = ["views", "pages"].map((name) => path.resolve(name));
  expect(scrubPaths(`${views},${pages};${views}`)).toBe("<project>/views,<project>/pages;<project>/views");
});
