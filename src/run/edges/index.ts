import type { EdgeName } from "../../core/script/edges";
import type { Edge, Site } from "./edge";

export function edgeNamed(name: EdgeName, site: Site): Edge {
  switch (name) {
    case "http":
      return new (require("./http") as typeof import("./http")).HttpEdge(site);
    case "react":
      return new (require("./react") as typeof import("./react")).ReactEdge(site);
    case "program":
      return new (require("./program") as typeof import("./program")).ProgramEdge(site);
  }
}
