// Prints where PixiJS puts the glyphs of random bitmap texts, one case a line.
// It avoids what Warren does otherwise: tabs, missing glyphs, kerning across a break, justifying
// the last line of a paragraph, and counting the letter spacing after a line in its width.
// Usage: node layouts.mjs PATH/TO/pixi.js/lib/index.mjs SEED COUNT > layouts.jsonl
import { pathToFileURL } from 'node:url';

globalThis.navigator ??= { userAgent: '' };
const P = await import(pathToFileURL(process.argv[2]));
let seed = Number(process.argv[3]);
const below = (n) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * n);
const pick = (...values) => values[below(values.length)];

// The same font as testFont in font_test.go.
function install(base) {
  const chars = {};
  [...' AVTo-é'].forEach((char, i) => {
    chars[char] = { page: 0, x: 8 * i, y: 0, width: i && 6, height: i && 10, xOffset: (i % 3) - 1, yOffset: i % 4, xAdvance: 4 + i, kerning: {} };
  });
  Object.assign(chars.V.kerning, { A: -2, ' ': 1 });
  chars[' '].kerning.T = -1;
  chars['é'].kerning.T = -3;
  const data = { chars, pages: [{ id: 0 }], fontSize: 16, lineHeight: 20, baseLineOffset: 20 - base, fontFamily: `base${base}` };
  P.Cache.set(`base${base}-bitmap`, new P.BitmapFont({ data, textures: [P.Texture.EMPTY] }));
}
[15, 19].forEach(install);

for (let n = Number(process.argv[4]); n > 0; n--) {
  const base = pick(15, 19);
  const style = {
    fontSize: pick(16, 16, 12, 24, 37), align: pick('left', 'center', 'right', 'justify'), letterSpacing: pick(0, 0, 2, -1, 0.75),
    lineHeight: pick(0, 0, 14, 31), wordWrap: pick(true, true, false), wordWrapWidth: pick(25, 40, 70, 110), breakWords: pick(true, false),
  };
  if (style.letterSpacing) style.align = 'left';
  const kerned = !style.wordWrap || !style.breakWords;
  const word = () => pick(...'Aoé') + Array.from({ length: below(4) }, () => pick(...(kerned ? 'AVTo' : 'Ao'))).join('') + pick(...(kerned ? 'AVoé' : 'Aoé'));
  const gap = () => (style.align === 'justify' ? ' ' : pick(' ', ' ', '-', '\n'));
  let text = word();
  for (let words = below(5); words > 0; words--) text += gap() + word();
  const node = new P.BitmapText({ text, style: { ...style, fontFamily: `base${base}` } });
  const corners = [];
  const context = {
    clear() {}, translate() { return this; }, scale() {},
    texture(_texture, _tint, x, y, width) { if (width) corners.push(x, y); },
  };
  P.AbstractBitmapTextPipe.prototype._updateContext(node, { context });
  console.log(JSON.stringify({ base, text, ...style, size: [node.bounds.width, node.bounds.height].map((v) => +v.toFixed(4)), corners }));
}
