// Serves the built site: node serve.js PORT

import { fileURLToPath } from "node:url";

import { host } from "./host.js";

const port = Number(process.argv[2]);
try {
  const { url } = await host(fileURLToPath(new URL("../dist", import.meta.url)), { port });
  console.log(`The lesson is at ${url} until you press Ctrl+C.`);
} catch (error) {
  console.error(`port ${port} can't be used (${error.code}); choose another with --port`);
  process.exitCode = 1;
}
