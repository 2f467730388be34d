// Imported first by a runner's process, so that esbuild starts while the rest of it loads.
import { transform } from "esbuild";

transform("").catch(() => undefined);
