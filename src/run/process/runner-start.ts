// The entry point of a runner's process.
import { requireFrom } from "./packed";

requireFrom("runner")("run/process/runner-main.js");
