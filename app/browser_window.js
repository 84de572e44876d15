// The page's side of browser_window_js.go. page is what browser.js returns.
function controlWindow(page) {
  "use strict";
  const { canvas, cursors, keyboard, on } = page;

  function imageURL(pixels, width) {
    const picture = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    const scratch = Object.assign(document.createElement('canvas'), { width, height: picture.height });
    scratch.getContext('2d').putImageData(picture, 0, 0);
    return scratch.toDataURL();
  }

  // The page's own icons are set aside while the game's is shown.
  let icon, ownIcons = [];

  function setIcon(pixels, width) {
    icon?.replaceWith(...ownIcons);
    icon = undefined;
    if (!pixels) return;
    ownIcons = [...document.querySelectorAll('link[rel~=icon]')];
    for (const link of ownIcons) link.remove();
    icon = Object.assign(document.createElement('link'), { rel: 'icon', href: imageURL(pixels, width) });
    document.head.append(icon);
  }

  let wantsCapture = false;
  const captured = () => document.pointerLockElement === canvas;

  function followCapture() {
    if (wantsCapture === captured()) return;
    if (wantsCapture) canvas.requestPointerLock?.()?.catch(() => {}); // refused without a gesture
    else document.exitPointerLock();
  }

  function setCaptured(wanted) {
    if (wanted === wantsCapture) return;
    wantsCapture = wanted;
    followCapture();
  }

  on(canvas, 'click', followCapture);
  on(document, 'pointerlockchange', () => wantsCapture || followCapture()); // granted too late

  const focused = () => document.hasFocus() && !document.hidden && [canvas, keyboard.holder].includes(document.activeElement);

  // list adds an entry and all that is under it to found, as [path, file], where a folder has no file.
  async function list(entry, found) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      found.push([path, await new Promise((resolve, reject) => entry.file(resolve, reject))]);
      return;
    }
    found.push([path, null]);
    const reader = entry.createReader();
    for (;;) { // each call gives a hundred at most
      const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (children.length === 0) return;
      await Promise.allSettled(children.map((child) => list(child, found)));
    }
  }

  async function listDropped(transfer) {
    const found = [];
    const items = [...transfer.items].filter((item) => item.kind === 'file');
    // An item is dead once the listener returns, so each is taken before the first wait.
    await Promise.allSettled(items.map((item) => {
      const entry = item.webkitGetAsEntry(), file = item.getAsFile();
      return entry ? list(entry, found) : file && found.push([file.name, file]);
    }));
    return found;
  }

  return {
    setIcon, setCaptured, captured,
    addCursor(shape, pixels, width, x, y) { cursors[shape] = `url(${imageURL(pixels, width)}) ${x} ${y}, auto`; },
    watchFocus(changed) {
      // The focus passes through nothing on its way from one element to another.
      const check = () => setTimeout(() => changed(focused(), document.hidden));
      for (const type of ['focus', 'blur', 'focusin', 'focusout']) on(window, type, check);
      on(document, 'visibilitychange', check);
      return focused();
    },
    watchClose(mayClose) {
      on(window, 'beforeunload', (e) => {
        if (!mayClose()) e.preventDefault();
      });
    },
    watchDrops(wanted, dropped) {
      const takes = (e) => e.dataTransfer.types.includes('Files') && wanted();
      on(canvas, 'dragover', (e) => {
        if (takes(e)) e.preventDefault();
      });
      on(canvas, 'drop', async (e) => {
        if (!takes(e)) return;
        e.preventDefault();
        const style = getComputedStyle(canvas);
        const x = e.offsetX - parseFloat(style.paddingLeft), y = e.offsetY - parseFloat(style.paddingTop);
        dropped(await listDropped(e.dataTransfer), x, y);
      });
    },
  };
}
