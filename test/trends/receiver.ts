import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A server that answers with `statuses` in turn, and then 204. A status of 0 leaves the answer to the test. */
export async function receiver(statuses = [], headers = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const status = statuses[requests.length] ?? 204;
    requests.push({ path: request.url, headers: request.headers, body, at: Date.now(), response });
    if (status > 0) response.writeHead(status, headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}/hook/private-path` };
}
