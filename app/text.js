// The page's side of text_js.go. page is what browser.js returns, and options are the same as its own.
//
// Input methods and on-screen keyboards work only on a real field, so text input moves the focus to an
// invisible one. They edit its value as they like, often with no key event. So the value is compared with
// what the game has been told, and the difference is sent as backspaces and typed characters.
function attachText(page, options) {
  "use strict";
  const { canvas, on, record, keyboard } = page;
  const { kinds, keys } = options;

  const field = document.createElement('textarea');
  for (const name of ['autocomplete', 'autocorrect', 'autocapitalize']) field.setAttribute(name, 'off');
  Object.assign(field, { spellcheck: false, tabIndex: -1, wrap: 'off', enterKeyHint: 'done', ariaLabel: 'Text input' });
  Object.assign(field.style, {
    position: 'fixed', width: '1px', margin: 0, padding: 0, border: 0, opacity: 0, overflow: 'hidden',
    resize: 'none', pointerEvents: 'none', fontSize: '16px', // iOS zooms in on a smaller font
  });

  // Android's backspace does nothing in an empty field, so there is always something to delete.
  const padding = ' '.repeat(64);
  const segmenter = Intl.Segmenter && new Intl.Segmenter();
  let told = '', toldComposition = '', composition = '';
  let caret = [0, 0, 0];
  let shortcut = false; // the latest key was one, and is still down

  const active = () => keyboard.holder === field;

  function characters(text) {
    return segmenter ? Array.from(segmenter.segment(text), (part) => part.segment) : [...text];
  }

  function recordText(kind, text) {
    for (const character of text) record(kind, character.codePointAt(0));
  }

  function tap(key, times) {
    for (let i = 0; i < times; i++) {
      record(kinds.press, key);
      record(kinds.release, key);
    }
  }

  function tellComposition(text) {
    if (text === toldComposition) return;
    toldComposition = text;
    recordText(kinds.composeRune, text);
    record(kinds.compose);
  }

  function tellChanges() {
    if (!active()) return;
    const unfinished = field.value.endsWith(composition) ? composition : '';
    const finished = field.value.slice(0, field.value.length - unfinished.length);
    if (finished !== told) {
      const before = characters(told), after = characters(finished);
      let same = 0;
      while (same < before.length && before[same] === after[same]) same++;
      tellComposition('');
      tap(keys.Backspace, before.length - same);
      recordText(kinds.type, after.slice(same).join(''));
      told = finished;
    }
    tellComposition(unfinished);
    if (!composition && !told.startsWith(padding)) restart();
  }

  // restart is for when the game's caret may have moved, so that the field no longer ends as its text does.
  function restart() {
    composition = '';
    field.value = told = padding;
    field.setSelectionRange(padding.length, padding.length);
  }

  // finish takes what is being composed as it stands.
  function finish() {
    composition = '';
    tellChanges();
    restart();
  }

  on(field, 'compositionupdate', (e) => { composition = e.data; });
  on(field, 'compositionend', () => {
    composition = '';
    tellChanges();
  });
  on(field, 'input', tellChanges);

  // A keyboard may move the caret with no key, as when it closes a bracket.
  on(document, 'selectionchange', () => {
    const { value, selectionStart, selectionEnd } = field;
    if (!active() || composition || shortcut || selectionStart !== selectionEnd || selectionEnd === value.length) return;
    tap(keys.ArrowLeft, characters(value.slice(selectionEnd)).length);
    restart();
  });

  // Shortcuts and keys that edit are the game's, and must not edit the field as well.
  function endShortcut() {
    if (shortcut) restart(); // it may have selected the padding
    shortcut = false;
  }

  on(field, 'keydown', (e) => {
    endShortcut();
    if (e.isComposing || e.keyCode === 229) return;
    shortcut = (e.ctrlKey || e.metaKey) && !e.altKey || e.key === 'Insert';
    const edits = /^(Arrow|Page|Backspace|Delete|Home|End|Enter|Tab|Escape)/.test(e.key);
    if (edits) e.preventDefault();
    if (edits || shortcut) finish();
  });
  on(field, 'keyup', endShortcut);
  on(field, 'blur', endShortcut);
  on(field, 'beforeinput', (e) => {
    const enter = e.inputType === 'insertLineBreak' || e.data === '\n';
    if (shortcut || enter) e.preventDefault();
    if (enter) tap(keys.Enter, 1);
  });
  // A paste from a menu or a phone's keyboard reaches the game as the shortcut, after which it asks for the text.
  on(field, 'paste', (e) => {
    e.preventDefault();
    if (shortcut) return;
    finish();
    const control = 2; // of input.Modifiers
    record(kinds.press, keys.KeyV, 0, 0, 0, 0, 0, control);
    record(kinds.release, keys.KeyV);
  });
  page.listenToKeys(field);

  on(canvas, 'pointerdown', () => active() && finish(), true); // before the game hears of the press
  on(canvas, 'mousedown', (e) => active() && document.activeElement === field && e.preventDefault());
  on(canvas, 'focus', () => active() && field.focus({ preventScroll: true }));
  // iOS shows its keyboard only for a focus that is taken inside a gesture, and frames are outside them.
  on(canvas, 'pointerup', (e) => {
    if (!active() || e.pointerType === 'mouse') return;
    canvas.focus({ preventScroll: true }); // which hands it back
  });

  function place() {
    const box = canvas.getBoundingClientRect(), style = getComputedStyle(canvas);
    const [x, y, height] = caret;
    const within = (value, limit) => Math.min(Math.max(value, 0), limit);
    field.style.left = `${box.left + canvas.clientLeft + parseFloat(style.paddingLeft) + within(x, box.width)}px`;
    field.style.top = `${box.top + canvas.clientTop + parseFloat(style.paddingTop) + within(y, box.height)}px`;
    field.style.height = `${Math.max(height, 1)}px`;
  }
  on(window, 'scroll', () => active() && place(), true);

  // The clipboard. keyboard.copied is its text while that is known without asking.

  // The older way also works in a page that is not served securely, and in another site's frame.
  function copyByCommand(text) {
    const put = (e) => {
      e.clipboardData.setData('text/plain', text);
      e.preventDefault();
    };
    document.addEventListener('copy', put);
    const done = document.execCommand('copy');
    document.removeEventListener('copy', put);
    return done;
  }

  // The layout. Only Chromium tells it, and not to every frame.

  let layout;
  async function readLayout() {
    try {
      layout = await navigator.keyboard.getLayoutMap();
    } catch {
      layout = new Map();
    }
  }
  const keyCharacter = (code) => layout.get(code) ?? keyboard.typed[code] ?? '';
  on(window, 'focus', readLayout);

  return {
    start(...at) {
      caret = at;
      place();
      if (active()) return;
      canvas.after(field);
      restart();
      keyboard.holder = field;
      if (canvas.matches(':focus')) field.focus({ preventScroll: true });
    },
    stop() {
      keyboard.holder = canvas;
      toldComposition = '';
      if (field.matches(':focus')) canvas.focus({ preventScroll: true });
      field.remove();
    },
    read: () => keyboard.copied ?? navigator.clipboard?.readText() ?? Promise.reject('the page is not served securely'),
    async write(text) {
      try {
        await navigator.clipboard.writeText(text);
      } catch (error) {
        if (!copyByCommand(text)) throw navigator.clipboard ? error : 'the browser refused';
      }
      keyboard.copied = text;
      return '';
    },
    keyCharacter: (code) => layout ? keyCharacter(code) : readLayout().then(() => keyCharacter(code)),
    settle(promise, then) { promise.then((text) => then(text, ''), (error) => then('', String(error))); },
  };
}
