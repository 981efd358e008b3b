// Draws views with three.js in headless Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { listen, sendFile } from '../../examples/three/serve.js';

const TIMEOUT_MS = 600_000;

function openBrowser(chromium, folder, address) {
  const options = [
    '--headless',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    `--user-data-dir=${path.join(folder, 'profile')}`,
    // It talks to our server and to nothing else.
    '--disable-background-networking',
    '--disable-component-update',
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Chromium has no sandbox for root.
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ];
  return spawn(chromium, [...options, address], { stdio: 'ignore', timeout: TIMEOUT_MS });
}

/** Writes NAME-three.png for each view. See three-page.js for what a view holds. */
export async function drawInThree(chromium, folder, views) {
  const files = {
    '/main.js': fileURLToPath(new URL('three-page.js', import.meta.url)),
    '/views.json': path.join(folder, 'views.json'),
  };
  views.forEach(({ file }, i) => (files[`/${i}.glb`] = file));
  writeFileSync(files['/views.json'], JSON.stringify(views));
  let report = { failure: 'Chromium ended before the page reported' };
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') {
      return sendFile(request, response, files);
    }
    report = await json(request);
    response.end();
    browser.kill();
  });
  const browser = openBrowser(chromium, folder, await listen(server));
  await once(browser, 'exit');
  server.closeAllConnections();
  server.close();
  if (report.failure) {
    throw new Error(report.failure);
  }
  views.forEach(({ name }, i) =>
    writeFileSync(path.join(folder, `${name}-three.png`), Buffer.from(report.pngs[i], 'base64')),
  );
}
