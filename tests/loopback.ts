// A server of the test's own, on the loopback address.
import http from "node:http";

const started = [];
afterAll(() => started.forEach((server) => server.close().closeAllConnections()));

export async function startServer(answer = (_request, response) => response.end()) {
  const seen = { connections: 0, requests: [] };
  const server = http.createServer((request, response) => {
    seen.requests.push(`${request.method} ${request.url}`);
    answer(request, response);
  });
  started.push(server.on("connection", () => seen.connections++));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  return { seen, port, url: `http://127.0.0.1:${port}` };
}
