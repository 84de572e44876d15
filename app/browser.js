// The page's side of browser_js.go. host is the object that cmd/web's loader offers, or undefined.
// The result is null if the page lacks the canvas that the game asks for.
//
// Listeners queue fixed-size records, which Go copies a buffer at a time before each frame, so that
// input costs no call into Go and leaves no garbage there.
function attachToPage(host, options, onFrame) {
  "use strict";
  const { kinds, keys, cursors, mouseLeft, recordLength, maxRecords, maxGamepads } = options;

  // The page's choice of element comes before the game's. One that is no canvas is filled with one.
  const place = host?.element ?? (options.canvas ? document.getElementById(options.canvas) : document.documentElement);
  const ownCanvas = !(place instanceof HTMLCanvasElement);
  if (ownCanvas && options.canvas && !host?.element) return null;
  const fillsPage = place === document.documentElement;
  const canvas = ownCanvas ? createCanvas() : place;
  const style = getComputedStyle(canvas); // live

  const records = new Float32Array(recordLength * maxRecords);
  const listening = new AbortController();
  const queue = [];
  let request = 0, lastTime = 0, elapsed = 0;
  let uses = { wheel: false, touch: false, keys: false }; // what the game does not use is the page's

  function createCanvas() {
    const made = document.createElement('canvas');
    if (options.canvas && !document.getElementById(options.canvas)) made.id = options.canvas;
    Object.assign(made.style, { display: 'block', width: '100%', height: '100%' });
    cover(made);
    place.append(made);
    return made;
  }

  function cover(own) {
    const all = fillsPage || document.fullscreenElement === place;
    Object.assign(own.style, { position: all ? 'fixed' : '', left: 0, top: 0 });
  }

  function record(kind, code = 0, id = 0, x = 0, y = 0, a = 0, b = 0, c = 0, d = 0) {
    queue.push(kind, code, id, x, y, a, b, c, d);
  }

  function on(target, type, listener, capture) {
    target.addEventListener(type, listener, { signal: listening.signal, passive: false, capture });
  }

  // holder is the element that takes the keys: the canvas, or text.js's field. typed has the character of
  // each key that has been pressed alone, and copied the clipboard's text while that is known.
  const keyboard = { holder: canvas, typed: {}, copied: null };

  // Pointers. An event's offsets start at the padding, and the picture starts inside that.

  let heldButtons = 0;

  function recordAt(e, kind, code = 0, id = 0, deltaX = 0, deltaY = 0) {
    record(kind, code, id, e.offsetX - parseFloat(style.paddingLeft), e.offsetY - parseFloat(style.paddingTop), deltaX, deltaY);
  }

  function onPointer(type, touchKind) {
    on(canvas, type, (e) => {
      const finger = e.pointerType === 'touch', locked = document.pointerLockElement === canvas;
      if (type === 'pointerdown') {
        if (!finger || uses.touch) takeFocus();
        try { canvas.setPointerCapture(e.pointerId); } catch { /* the pointer is locked, or about to be, or is a script's */ }
      }
      if (finger) {
        recordAt(e, touchKind, 0, e.pointerId % 2 ** 24);
        return;
      }
      if (type !== 'pointercancel') recordAt(e, kinds.mouseMove, 0, 0, locked ? e.movementX : 0, locked ? e.movementY : 0);
      // A second button raises no pointerdown, so compare the masks.
      for (let bit = 0; bit < 5; bit++) {
        if ((e.buttons ^ heldButtons) >> bit & 1) {
          recordAt(e, e.buttons >> bit & 1 ? kinds.press : kinds.release, mouseLeft + bit);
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
    if (uses.wheel) e.preventDefault();
    const notch = [100, 3, 1][e.deltaMode]; // in pixels, lines or pages
    recordAt(e, kinds.wheel, 0, 0, e.deltaX / notch, e.deltaY / notch);
  });

  // Keys. While Command is held, macOS sends no keyup for any key but the modifiers.

  const heldKeys = new Set();
  const presumedUp = new Set(); // released with Command; a repeat shows that one is down after all

  function releaseKey(code) {
    heldKeys.delete(code);
    record(kinds.release, keys[code]);
  }

  const codeOf = (e) => e.code || e.key; // an on-screen key has no place, but Enter and Backspace have names

  function onKeyDown(e) {
    if (e.isComposing || e.keyCode === 229) return; // it is the input method's
    const code = codeOf(e), fresh = presumedUp.delete(code) || !e.repeat;
    if (fresh && heldKeys.has(code)) releaseKey(code);
    heldKeys.add(code);
    const character = [...e.key].length === 1 ? e.key.codePointAt(0) : 0;
    const shortcut = (e.ctrlKey || e.metaKey) && !e.getModifierState('AltGraph');
    const modifiers = e.shiftKey | e.ctrlKey << 1 | e.altKey << 2 | e.metaKey << 3;
    record(fresh ? kinds.press : kinds.repeat, keys[code], 0, 0, 0, 0, 0, modifiers, shortcut ? character : 0);
    if (character && !modifiers && !e.getModifierState('AltGraph')) keyboard.typed[code] = e.key;
    if (e.target !== canvas) return; // text.js's field reports its own text
    if (character && !shortcut) record(kinds.type, character);
    // The browser keeps its shortcuts, its function keys, and Tab, which leads out of the canvas.
    if (uses.keys && !shortcut && !e.altKey && !/^(F\d+|Tab|Insert)$/.test(code)) e.preventDefault();
  }

  function onKeyUp(e) {
    releaseKey(codeOf(e));
    if (e.key !== 'Meta') return;
    for (const code of heldKeys) {
      if (/^(Shift|Control|Alt|Meta)/.test(code)) continue;
      releaseKey(code);
      presumedUp.add(code);
    }
  }

  function onBlur(e) {
    if (e.relatedTarget === canvas || e.relatedTarget === keyboard.holder) return;
    heldButtons = 0;
    heldKeys.clear();
    presumedUp.clear();
    keyboard.copied = null;
    record(kinds.blur);
  }

  function listenToKeys(element) {
    on(element, 'keydown', onKeyDown);
    on(element, 'keyup', onKeyUp);
    on(element, 'blur', onBlur);
  }
  listenToKeys(canvas);
  on(document, 'paste', (e) => {
    if (canvas.matches(':focus') || keyboard.holder.matches(':focus')) keyboard.copied = e.clipboardData.getData('text/plain');
  });

  function takeFocus() {
    keyboard.holder.focus({ preventScroll: true });
    if (!keyboard.holder.matches(':focus')) canvas.focus({ preventScroll: true });
  }

  // The game takes the keyboard only if it is in sight and nothing else has it, here or around a frame.
  function focusIfFree() {
    const focused = document.activeElement;
    const free = (!focused || focused === document.body) && (window === top || document.hasFocus());
    const box = canvas.getBoundingClientRect();
    if (free && box.bottom > 0 && box.top < innerHeight) takeFocus();
  }

  // Size.

  let deviceBox;
  let width = -1, height = -1, ratio = 0, fullscreen = false, maxSide = 0;

  // Measuring makes the browser work out styles, so a frame does it only if something may have changed.
  let resized = true, measuredRatio = 0;
  on(window, 'resize', () => { resized = true; });

  const observer = new ResizeObserver(([entry]) => {
    deviceBox = entry.devicePixelContentBoxSize?.[0];
    resized = true;
  });
  try {
    observer.observe(canvas, { box: 'device-pixel-content-box' });
  } catch {
    observer.observe(canvas); // Safari has no such box, and its sizes are rounded below
  }

  // What fills the screen is the canvas's place, since nothing outside that can take the focus, and text.js
  // puts its field beside the canvas.
  const isFullscreen = () => document.fullscreenElement === place;
  on(document, 'fullscreenchange', () => {
    if (ownCanvas) cover(canvas);
    if (isFullscreen()) canvas.focus({ preventScroll: true }); // text.js takes it back if it can
    else if (canvas.matches(':focus')) takeFocus();
  });

  // A canvas that the page does not size would grow with its own pixels. Containment gives it the
  // game's size instead, whatever the page's styles become later.
  function containSize() {
    if (style.aspectRatio?.startsWith('auto')) canvas.style.aspectRatio = `auto ${options.width} / ${options.height}`;
    if (!CSS.supports('contain-intrinsic-size', '1px')) return;
    canvas.style.contain = 'size';
    canvas.style.containIntrinsicSize = `${options.width}px ${options.height}px`;
  }

  function setPixels() {
    const { clientWidth, clientHeight } = canvas;
    canvas.width = width;
    canvas.height = height;
    // Safari before 17 has no such containment.
    if (canvas.clientWidth !== clientWidth) canvas.style.width = `${options.width}px`;
    else if (canvas.clientHeight !== clientHeight) canvas.style.aspectRatio = `${options.width} / ${options.height}`;
  }

  function inside(client, padding, otherPadding) {
    return client > 0 ? Math.max(client - parseFloat(padding) - parseFloat(otherPadding), 0) : 0;
  }

  // pixels prefers the browser's exact count, unless that is out of date or the resolution is capped.
  function pixels(units, scale, exact) {
    const estimate = units * scale;
    const useExact = scale === devicePixelRatio && Math.abs(exact - estimate) <= scale;
    return Math.min(useExact ? exact : Math.round(estimate), maxSide);
  }

  function measure() {
    resized = false;
    measuredRatio = devicePixelRatio;
    const across = inside(canvas.clientWidth, style.paddingLeft, style.paddingRight);
    const down = inside(canvas.clientHeight, style.paddingTop, style.paddingBottom);
    const scale = Math.min(devicePixelRatio, options.maxResolution || Infinity, maxSide / Math.max(across, down));
    const w = pixels(across, scale, deviceBox?.inlineSize), h = pixels(down, scale, deviceBox?.blockSize);
    const full = isFullscreen();
    const same = w === width && h === height && scale === ratio && full === fullscreen;
    if (same) return;
    width = w; height = h; ratio = scale; fullscreen = full;
    if (w > 0 && h > 0) setPixels();
    record(kinds.window, +full, 0, w, h, ratio);
  }

  // Gamepads.

  const padWasConnected = [];
  let anyPad = false;
  on(window, 'gamepadconnected', () => { anyPad = true; });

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

  // Frames.

  on(document, 'visibilitychange', () => { lastTime = 0; }); // a hidden tab gets no frames

  function frame(time) {
    request = requestAnimationFrame(frame);
    elapsed += lastTime ? time - lastTime : 1000 / 60;
    lastTime = time;
    if (resized || devicePixelRatio !== measuredRatio || isFullscreen() !== fullscreen) measure();
    if (anyPad) readPads();
    try {
      onFrame();
    } catch (error) { // a trap, which Go cannot go on from
      stop();
      host?.crashed(error);
      throw error;
    }
  }

  const { touchAction, cursor } = canvas.style;

  function stop() {
    if (listening.signal.aborted) return;
    cancelAnimationFrame(request);
    observer.disconnect();
    listening.abort();
    if (isFullscreen()) document.exitFullscreen().catch(() => {});
    Object.assign(canvas.style, { touchAction, cursor });
    if (keyboard.holder !== canvas) keyboard.holder.remove();
    if (ownCanvas) canvas.remove();
  }

  if (host) on(host.signal, 'abort', stop); // a program can exit from within a callback
  host?.showOver(place);
  canvas.tabIndex = Math.max(canvas.tabIndex, 0);
  Object.assign(canvas.style, { outline: 'none', webkitTapHighlightColor: 'transparent', webkitUserSelect: 'none' });
  containSize();

  return {
    canvas, stop, cursors, on, record, keyboard, listenToKeys,
    setsTitle: fillsPage || Boolean(host?.setsTitle), // a page that places the canvas has a title of its own
    bytes: new Uint8Array(records.buffer),
    takeCount() {
      if (queue.length === 0) return 0;
      const taken = queue.splice(0, records.length);
      records.set(taken);
      return taken.length / recordLength;
    },
    takeSeconds() { const seconds = elapsed / 1000; elapsed = 0; return seconds; },
    start(deviceMaxSide) {
      maxSide = deviceMaxSide;
      measure();
      focusIfFree();
      if (ownCanvas && window !== top) on(window, 'focus', focusIfFree);
      try { anyPad = navigator.getGamepads().some(Boolean); } catch { /* the page may not use gamepads */ }
      request = requestAnimationFrame(frame);
    },
    use(wheel, touch, keys) {
      uses = { wheel, touch, keys };
      if (touch) canvas.style.touchAction = 'none';
    },
    setCursor(shape) { canvas.style.cursor = cursors[shape] || cursor; },
    setFullscreen(wanted) {
      if (wanted === isFullscreen()) return;
      (wanted ? place.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {}); // refused without a gesture
    },
  };
}
