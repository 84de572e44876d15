// node warren.mjs --workload bunnies [--n 100000] [--frames 60] [--site build/bench/web/benchmark]
// Times examples/benchmark, as cmd/web builds it, on WebGL 2 and in the way that run.mjs times PixiJS.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { launch } from './browser.mjs';

const text = (value) => ({ type: 'string', default: value });
const { values: { workload, n, frames, site } } = parseArgs({
  options: { workload: text('bunnies'), n: text('100000'), frames: text('60'), site: text('build/bench/web/benchmark') },
});

// Runs in the page. Warren updates and renders within the callback of an animation frame, so timing that
// takes in Go's scheduler and collector, and leaves out the wait for the next. As in measure.js, a timer
// starts each frame, and the canvas is not composited.
function instrument() {
  let frame = 0;
  const request = (callback) => setTimeout(() => callback(++frame * 1000 / 60));
  window.cancelAnimationFrame = clearTimeout;
  let gl, draws;
  window.samples = [];
  WebGL2RenderingContext.prototype.drawElements = function () { gl = this; draws++; };
  window.requestAnimationFrame = (callback) => request((time) => {
    draws = 0;
    const start = performance.now();
    callback(time);
    const ms = performance.now() - start;
    if (draws > 0) samples.push({ ms, draws });
    gl?.finish();
  });
}

const files = {
  '/': ['text/html', readFileSync(`${site}/index.html`)],
  '/warren.css': ['text/css', `${readFileSync(`${site}/warren.css`)} header, aside { display: none !important; } canvas { visibility: hidden; }`],
  '/warren.js': ['text/javascript', readFileSync(`${site}/warren.js`)],
  '/wasm_exec.js': ['text/javascript', readFileSync(`${site}/wasm_exec.js`)],
  '/main.wasm': ['application/wasm', readFileSync(`${site}/main.wasm`)],
};
const server = createServer((request, response) => {
  const [type, body] = files[request.url.split('?')[0]] ?? ['text/plain'];
  // An isolated page's clock steps by 5 µs, and any other's by 100 µs.
  response.writeHead(body ? 200 : 404, {
    'Content-Type': type, 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp',
  }).end(body);
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(instrument);
  await page.goto(`http://127.0.0.1:${server.address().port}/?${new URLSearchParams({ backend: 'gl', workload, n, frames })}`);
  const ended = await page.waitForSelector('.warren-status:is([data-state=ended], [data-state=failed])', { timeout: 600_000 });
  const samples = await page.evaluate(() => samples);
  if (await ended.getAttribute('data-state') === 'failed' || samples.length <= +frames) {
    throw new Error(`after ${samples.length} frames: ${await ended.textContent()}`);
  }
  const { ms, draws } = samples.slice(-frames).sort((a, b) => a.ms - b.ms)[frames >> 1];
  console.log(JSON.stringify({ engine: 'warren', workload, n: +n, ms: +ms.toFixed(3), draw_calls: draws }));
} finally {
  await browser.close();
  server.close();
}
