// node witness.js SOURCE SUBJECT WITNESS: prints what one witness sees of the project in the working folder. Nothing of assay's takes part.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { inspect } = require("node:util");

function compile(module, file) {
  const { JsxEmit, ModuleKind, ScriptTarget, transpileModule } = require("typescript");
  const compilerOptions = {
    module: ModuleKind.CommonJS,
    target: ScriptTarget.ES2022,
    jsx: JsxEmit.ReactJSX,
    esModuleInterop: true,
    experimentalDecorators: true,
    emitDecoratorMetadata: true,
    useDefineForClassFields: false,
  };
  module._compile(
    transpileModule(fs.readFileSync(file, "utf8"), { compilerOptions, fileName: file }).outputText,
    file,
  );
}

async function main([source, name, witness]) {
  const subject = [require(source)].flat().find((each) => each.name === name);
  for (const extension of [".ts", ".tsx", ".jsx"]) require.extensions[extension] = compile;
  const seen = await Promise.resolve(createRequire(path.resolve("index.js")))
    .then(subject.witnesses[witness])
    .then(
      (value) => ({ value }),
      (error) => ({ failure: String(error) }),
    );
  const text = inspect(seen, { depth: null, maxArrayLength: null, maxStringLength: null });
  process.stdout.write(text.replaceAll(process.cwd(), "."), () => process.exit());
}

main(process.argv.slice(2));
