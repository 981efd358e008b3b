// Usage: node serve.js LEVEL.glb
// Serves this folder and the level to this computer alone, since a browser loads no module from disk.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const SELF = fileURLToPath(import.meta.url);
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

/** Answers with a file of this folder, or with the one that `others` has for the address. */
export async function sendFile(request, response, others) {
  const { pathname } = new URL(request.url, 'http://127.0.0.1');
  const name = pathname === '/' ? 'index.html' : pathname;
  const file = others[pathname] ?? path.join(path.dirname(SELF), name);
  const contents = await readFile(file).catch(() => null);
  response.writeHead(contents ? 200 : 404, {
    'Content-Type': TYPES[path.extname(file)] ?? 'application/octet-stream',
  });
  response.end(contents);
}

/** Resolves to the address, on a free port. */
export function listen(server) {
  return new Promise((resolve) =>
    server.listen(0, '127.0.0.1', () => resolve(`http://127.0.0.1:${server.address().port}/`)),
  );
}

if (process.argv[1] === SELF) {
  const level = process.argv[2];
  if (!level) {
    console.error('Usage: node serve.js LEVEL.glb');
    process.exit(2);
  }
  const others = { '/level.glb': level };
  const server = createServer((request, response) => sendFile(request, response, others));
  console.log(`Open ${await listen(server)}`);
}
