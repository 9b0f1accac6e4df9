import { once } from "node:events";
import { createServer } from "node:http";

import sirv from "sirv";

/** Serves a folder on loopback, under the path `base`. Port 0 takes any free port. */
export async function host(folder, { port = 0, base = "/" } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    return files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, close };
}
