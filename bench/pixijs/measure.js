// Runs in the page: what all workloads share, and the loop that times one.
const width = 1280, height = 720;

async function runWorkload({ workload, n, frames, size, draw, screenshot }) {
  const renderer = new PIXI.WebGLRenderer();
  await renderer.init({ width, height, antialias: false, preserveDrawingBuffer: !!screenshot });
  const { gl } = renderer, drawElements = gl.drawElements.bind(gl);
  let drawCalls = 0;
  gl.drawElements = (...args) => { drawCalls++; if (draw) drawElements(...args); };

  let seed = 1;
  const random = () => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) / 2 ** 24;
  const stage = new PIXI.Container(), game = games[workload], warmup = game ? 40 : 20;
  const step = (game ?? flatWorkload)({ workload, n, size, stage, random });
  if (!step) throw new Error(`unknown workload ${workload}`);

  const ms = [];
  for (let t = 0; t <= warmup + frames; t++) {
    drawCalls = 0;
    const start = performance.now();
    step(t);
    renderer.render(stage);
    if (t > warmup) ms.push(performance.now() - start);
    gl.finish();
    await new Promise((resolve) => setTimeout(resolve));
  }
  ms.sort((a, b) => a - b);
  return { ms: +ms[ms.length >> 1].toFixed(3), worst_ms: +ms.at(-1).toFixed(3), draw_calls: drawCalls, png: screenshot && renderer.canvas.toDataURL() };
}

// Square textures, each of its own red, whose green and blue repeat every so many pixels.
function paint(count, side, period) {
  const ramp = (at) => 40 + at % period * 200 / period;
  return Array.from({ length: count }, (_, k) => {
    const pixels = new Uint8Array(side * side * 4);
    for (let y = 0; y < side; y++)
      for (let x = 0; x < side; x++) pixels.set([40 + k * 53 % 200, ramp(x), ramp(y), 255], 4 * (y * side + x));
    return new PIXI.Texture({ source: new PIXI.BufferImageSource({ resource: pixels, width: side, height: side, format: 'rgba8unorm' }) });
  });
}

const score = (t, i) => String((t * 7919 + i * 104729) % 100000);

// A font of ten squares, each of its own colour.
function installDigits(size) {
  const pixels = new Uint8Array(10 * size * size * 4);
  for (let i = 0; i < 10 * size * size; i++)
    pixels.set([60 + Math.floor(i % (10 * size) / size) * 20, 220, 40 + Math.floor(i / (10 * size)) * 200 / size, 255], i * 4);
  const page = new PIXI.Texture({ source: new PIXI.BufferImageSource({ resource: pixels, width: 10 * size, height: size, format: 'rgba8unorm' }) });
  const chars = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [i, {
    id: 48 + i, letter: String(i), page: 0, x: i * size, y: 0, width: size, height: size, xOffset: 0, yOffset: 0, xAdvance: size + 1, kerning: {},
  }]));
  const data = { fontFamily: 'digits', fontSize: size, lineHeight: size, baseLineOffset: 0, pages: [{ id: 0, file: '' }], chars };
  PIXI.Cache.set('digits-bitmap', new PIXI.BitmapFont({ data, textures: [page] }));
}
