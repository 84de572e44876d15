// The page's side of browser_js.go.
//
// Listeners write fixed-size records into one buffer, which Go copies once a frame, so that input
// costs no call into Go and leaves no garbage there.
function attachToPage(canvas, options, onFrame) {
  "use strict";
  const { kinds, keys, cursors, mouseLeft, recordLength, maxRecords, maxGamepads } = options;
  const records = new Float32Array(recordLength * maxRecords);
  const stop = new AbortController();
  const padWasConnected = [];
  let count = 0, heldButtons = 0, request = 0, lastTime = 0, elapsed = 0, anyPad = false;
  let deviceSize = null, width = -1, height = -1, ratio = 0, fullscreen = false;

  function record(kind, code = 0, id = 0, x = 0, y = 0, a = 0, b = 0, c = 0, d = 0) {
    if (count === maxRecords) return;
    let at = count++ * recordLength;
    records[at++] = kind; records[at++] = code; records[at++] = id;
    records[at++] = x; records[at++] = y;
    records[at++] = a; records[at++] = b; records[at++] = c; records[at] = d;
  }

  function on(target, type, listener) {
    target.addEventListener(type, listener, { signal: stop.signal, passive: false });
  }

  function onPointer(type, touchKind) {
    on(canvas, type, (e) => {
      if (type === 'pointerdown') {
        canvas.focus({ preventScroll: true });
        if (e.isTrusted) canvas.setPointerCapture(e.pointerId);
      }
      if (e.pointerType === 'touch') {
        record(touchKind, 0, e.pointerId % 2 ** 24, e.offsetX, e.offsetY);
        return;
      }
      if (type !== 'pointercancel') record(kinds.mouseMove, 0, 0, e.offsetX, e.offsetY);
      // A second button raises no pointerdown, so compare the masks.
      for (let bit = 0; bit < 5; bit++) {
        if ((e.buttons ^ heldButtons) >> bit & 1) {
          record(e.buttons >> bit & 1 ? kinds.press : kinds.release, mouseLeft + bit, 0, e.offsetX, e.offsetY);
        }
      }
      heldButtons = e.buttons;
    });
  }
  onPointer('pointerdown', kinds.touchStart);
  onPointer('pointermove', kinds.touchMove);
  onPointer('pointerup', kinds.touchEnd);
  onPointer('pointercancel', kinds.touchCancel);
  on(canvas, 'pointerleave', (e) => e.pointerType === 'touch' || record(kinds.mouseLeave));
  on(canvas, 'contextmenu', (e) => e.preventDefault());
  on(canvas, 'wheel', (e) => {
    e.preventDefault();
    const notch = [100, 3, 1][e.deltaMode]; // in pixels, lines or pages
    record(kinds.wheel, 0, 0, e.offsetX, e.offsetY, e.deltaX / notch, e.deltaY / notch);
  });
  on(canvas, 'keydown', (e) => {
    const shortcut = (e.ctrlKey || e.metaKey) && !e.getModifierState('AltGraph');
    record(e.repeat ? kinds.repeat : kinds.press, keys[e.code]);
    if (!shortcut && [...e.key].length === 1) record(kinds.type, e.key.codePointAt(0));
    // The browser keeps its shortcuts, its function keys, and Tab, which leads out of the canvas.
    if (!shortcut && !e.altKey && !/^(F\d+|Tab)$/.test(e.code)) e.preventDefault();
  });
  on(canvas, 'keyup', (e) => record(kinds.release, keys[e.code]));
  on(canvas, 'blur', () => { heldButtons = 0; record(kinds.blur); });
  on(window, 'gamepadconnected', () => { anyPad = true; });
  on(document, 'visibilitychange', () => { lastTime = 0; }); // a hidden tab gets no frames

  const observer = new ResizeObserver(([entry]) => {
    deviceSize = entry.devicePixelContentBoxSize?.[0] ?? null;
  });
  try {
    observer.observe(canvas, { box: 'device-pixel-content-box' });
  } catch {
    // Safari has no such box, and its sizes are rounded below.
  }

  // pixels prefers the browser's exact count, unless that is out of date.
  function pixels(units, exact) {
    const estimate = units * devicePixelRatio;
    return Math.abs(exact - estimate) <= devicePixelRatio ? exact : Math.round(estimate);
  }

  // A canvas that the page does not size would grow with its own pixels, so it keeps the game's size.
  function pinSize() {
    const { clientWidth, clientHeight } = canvas;
    canvas.width += 64;
    canvas.height += 16;
    if (canvas.clientWidth !== clientWidth) canvas.style.width = `${options.width}px`;
    canvas.height += 16;
    if (canvas.clientHeight !== clientHeight) canvas.style.aspectRatio = `${options.width} / ${options.height}`;
  }

  function measure() {
    const w = pixels(canvas.clientWidth, deviceSize?.inlineSize), h = pixels(canvas.clientHeight, deviceSize?.blockSize);
    const full = document.fullscreenElement === canvas;
    if (w === width && h === height && devicePixelRatio === ratio && full === fullscreen || count === maxRecords) return;
    width = w; height = h; ratio = devicePixelRatio; fullscreen = full;
    if (w > 0 && h > 0) { canvas.width = w; canvas.height = h; }
    record(kinds.window, +full, 0, w, h, ratio);
  }

  function readPads() {
    const pads = navigator.getGamepads();
    for (let id = 0; id < maxGamepads; id++) {
      const pad = pads[id];
      if (pad?.connected && pad.mapping === 'standard') {
        let mask = 0;
        for (let i = 0; i < Math.min(pad.buttons.length, 17); i++) mask |= pad.buttons[i].pressed << i;
        const axes = pad.axes;
        record(kinds.pad, mask, id, axes[0], axes[1], axes[2], axes[3], pad.buttons[6].value, pad.buttons[7].value);
        padWasConnected[id] = true;
      } else if (padWasConnected[id]) {
        record(kinds.noPad, 0, id);
        padWasConnected[id] = false;
      }
    }
  }

  function frame(time) {
    request = requestAnimationFrame(frame);
    elapsed += lastTime ? time - lastTime : 1000 / 60;
    lastTime = time;
    measure();
    if (anyPad) readPads();
    onFrame();
  }

  canvas.tabIndex = Math.max(canvas.tabIndex, 0);
  Object.assign(canvas.style, { touchAction: 'none', outline: 'none' });
  pinSize();
  measure();

  return {
    bytes: new Uint8Array(records.buffer),
    takeCount() { const n = count; count = 0; return n; },
    takeSeconds() { const seconds = elapsed / 1000; elapsed = 0; return seconds; },
    start() {
      canvas.focus({ preventScroll: true });
      try { anyPad = navigator.getGamepads().some(Boolean); } catch { /* the page may not use gamepads */ }
      request = requestAnimationFrame(frame);
    },
    stop() { cancelAnimationFrame(request); observer.disconnect(); stop.abort(); },
    setCursor(cursor) { canvas.style.cursor = cursors[cursor] ?? ''; },
    setFullscreen(wanted) {
      if (wanted === (document.fullscreenElement === canvas)) return;
      (wanted ? canvas.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {}); // refused without a gesture
    },
  };
}
