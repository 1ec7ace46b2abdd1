// Runs the WebAssembly build under Node, with the working directory as all that it can see.
//   node scripts/wasi.mjs kitty.wasm build report.xml
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env: { PWD: "/" }, preopens: { "/": process.cwd() }, returnOnExit: true });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exit(wasi.start(instance));
