// Puts an overlay behind each of Node's file functions, in all three of its forms.
import fs from "node:fs";
import { parseEnv } from "node:util";
import type { Callable } from "../../../../core/callable";
import { lazy } from "../../../../core/lazy";
import { isOwnCall } from "../callers";
import type { Guard } from "../guard";
import { atOnce, withCallback, withPromise, type Form } from "./forms";
import { FileCall, OPERATION_NAMES } from "./operations";
import { Overlay } from "./overlay";
import { absolutePathIn } from "./parameters";

const earlier = lazy(() => require("./earlier/redirect") as typeof import("./earlier/redirect"));

export function containFiles(guard: Guard): void {
  const contain = (holder: object, key: string, name: string, real: Callable, form: Form): void =>
    guard.replace(holder, key, (attempt) => {
      const { overlay, note } = attempt;
      if (!(overlay instanceof Overlay))
        return guard.lifted(earlier).performAsEarlier(guard, { holder, key, name }, { ...attempt, overlay });
      // Whatever the code has deleted, our own modules and its compiled ones must still load.
      const seen = overlay.isChanged && form === atOnce && isOwnCall() ? new Overlay(overlay.view) : overlay;
      return form(name, attempt, (parameters) => {
        // Only the native forms leave `..` to the system.
        if (name === "realpath" && holder === fs)
          parameters[0] = absolutePathIn(parameters[0]) ?? parameters[0];
        const call = new FileCall(name, parameters, seen, real);
        if (call.isChange && !call.isPassedOn) note(`fs.${name}`, call.shownParameters);
        // These forms throw for bad arguments at once, though their work is done later.
        if (form !== atOnce) guard.lifted(() => call.requireValid());
        return { isUrgent: call.isPassedOn, perform: (mayWait) => call.perform(guard, mayWait) };
      });
    });

  const native = fs.realpathSync.native as Callable;
  contain(fs.realpathSync, "native", "realpath", native, atOnce);
  contain(fs.realpath, "native", "realpath", native, withCallback);
  for (const name of OPERATION_NAMES) {
    const real = (Reflect.get(fs, `${name}Sync`) ?? fs.chmodSync) as Callable;
    contain(fs, `${name}Sync`, name, real, atOnce);
    contain(fs, name, name, real, withCallback);
    contain(fs.promises, name, name, real, withPromise);
  }
  // These two read past Node's other functions.
  guard.replace(
    fs,
    "openAsBlob",
    async ({ parameters: [file, options] }) =>
      new Blob([await fs.promises.readFile(file as string)], options as object),
  );
  guard.replace(process, "loadEnvFile", ({ parameters: [file = ".env"] }) => {
    const variables = parseEnv(fs.readFileSync(file as string, "utf8")) as Record<string, string>;
    for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
  });
}
