// Starts the program that lies beside this script, and tells the visitor how that is going.
// The script element may have:
//
//   data-canvas="ID"   the canvas to play in, or another element to fill with one
//   data-title         let the game set the page's title even so
//
// It writes no markup and no style sheet, so that a strict content security policy allows it.
function startProgram(program, script) {
  "use strict";
  const patience = 30_000; // milliseconds in which a download must make some progress
  const sentences = {
    download: "The game could not be downloaded.",
    noWebAssembly: "This browser cannot run the game, because WebAssembly is missing or turned off.",
    noWebGL: "This browser cannot show the game, because WebGL 2 is missing or turned off.",
    noWebGPU: "This browser cannot show the game, because WebGPU is missing or turned off.",
    crash: "The game has stopped because of an error.",
  };
  let attempts = 0;

  // The status panel, which lies over the game's place.

  function element(tag, style, ...children) {
    const made = document.createElement(tag);
    Object.assign(made.style, style);
    made.append(...children);
    return made;
  }

  const card = element("div", {
    margin: "auto", padding: "12px 16px", maxWidth: "100%", maxHeight: "100%", boxSizing: "border-box", overflow: "auto",
    pointerEvents: "auto", borderRadius: "8px", background: "#20242e",
    color: "#e6e9f0", font: "16px/1.4 system-ui, sans-serif", textAlign: "center",
  });
  const panel = element("div", { position: "fixed", inset: 0, overflow: "hidden", zIndex: 1, pointerEvents: "none" }, card);
  panel.className = "warren-status";
  panel.setAttribute("role", "status");
  let place = null, following = 0;

  function show(state, ...content) {
    panel.dataset.state = state;
    panel.style.display = content.length > 0 ? "flex" : "none";
    card.replaceChildren(...content);
    clearInterval(following);
    if (content.length > 0) following = setInterval(follow, 200); // the page may move the place
    follow();
  }

  function showOver(target) {
    if (target === document.documentElement || target === place) return;
    place = target;
    new ResizeObserver(follow).observe(place);
    place.after(panel);
    Object.assign(panel.style, { position: "absolute", inset: "auto", left: 0, top: 0 });
    follow();
  }

  function follow() {
    if (!place) return;
    const want = place.getBoundingClientRect();
    Object.assign(panel.style, { left: 0, top: 0, width: `${want.width}px`, height: `${want.height}px` });
    const have = panel.getBoundingClientRect();
    Object.assign(panel.style, { left: `${want.left - have.left}px`, top: `${want.top - have.top}px` });
  }

  const paragraph = (text) => element("p", { margin: "8px 0" }, text);
  const caption = paragraph("");
  const bar = element("progress", { width: "200px", maxWidth: "100%", accentColor: "#6cc8e0" });

  // A fraction that is no number means that nobody knows.
  function showProgress(state, words, fraction) {
    const known = Number.isFinite(fraction);
    if (known) bar.value = fraction;
    else bar.removeAttribute("value");
    caption.textContent = known ? `${words} ${Math.floor(100 * bar.value)}%` : words;
    bar.setAttribute("aria-label", words);
    if (panel.dataset.state === state) return;
    show(state, caption, bar);
    // The compositor plays this even while Setup has the page's thread.
    if (state === "starting") caption.animate({ opacity: [1, 0.4, 1] }, { duration: 1500, iterations: Infinity });
  }

  function againButton(label) {
    const button = element("button", {
      minHeight: "44px", margin: "4px 0", padding: "0 24px", border: 0, borderRadius: "6px", cursor: "pointer",
      background: "#6cc8e0", color: "#14161c", font: "inherit",
    }, label);
    button.type = "button";
    button.addEventListener("click", start);
    return button;
  }

  // A run of lines with tabs in them is a table, under its first line.
  function formatOutput(text) {
    const output = element("div", { overflowX: "auto", textAlign: "left", fontSize: "14px" });
    for (const line of text.trimEnd().split("\n")) {
      if (!line.includes("\t")) {
        output.append(element("div", { font: "13px/1.4 monospace", whiteSpace: "pre-wrap", overflowWrap: "anywhere" }, line || " "));
        continue;
      }
      const heading = output.lastChild?.tagName !== "TABLE";
      if (heading) output.append(element("table", { margin: "0 auto 8px", borderCollapse: "collapse", font: "inherit", color: "inherit" }));
      const cell = (words) => element(heading ? "th" : "td", { padding: "4px 6px", borderBottom: "1px solid #3a4150" }, words);
      output.lastChild.append(element("tr", {}, ...line.split("\t").map(cell)));
    }
    return output;
  }

  function details(text) {
    const summary = element("summary", { cursor: "pointer", fontSize: "14px" }, "Details");
    return text.trim() ? element("details", {}, summary, formatOutput(text.replaceAll("\t", "  "))) : "";
  }

  function fail(sentence, cause) {
    show("failed", paragraph(sentence), againButton("Try again"), details(String(cause)));
  }

  // Downloading.

  // The query keeps a browser from using its copy of another version, or of a failed attempt.
  function loadRuntime(signal) {
    const url = new URL(`wasm_exec.js?v=${program.runtimeVersion}${attempts > 1 ? `-${Date.now()}` : ""}`, script.src);
    return new Promise((resolve, reject) => {
      const runtime = Object.assign(document.createElement("script"), { src: url, nonce: script.nonce });
      runtime.onload = runtime.onerror = (event) => {
        runtime.remove();
        if (event.type === "load" && typeof globalThis.Go === "function") resolve(new Go());
        else reject("wasm_exec.js is missing or damaged");
      };
      signal.addEventListener("abort", () => reject(signal.reason));
      document.head.append(runtime);
    });
  }

  async function compile(signal, onBytes) {
    const response = await fetch(new URL("main.wasm", script.src), { signal, cache: attempts > 1 ? "reload" : "no-cache" });
    if (!response.ok) throw `main.wasm: HTTP status ${response.status}`;
    const reader = response.clone().body.getReader();
    async function count() {
      for (let received = 0; ;) {
        const { done, value } = await reader.read();
        if (done) return onBytes(received, true);
        received += value.length;
        onBytes(received, false);
      }
    }
    // A browser compiles a stream only if it has this type, and keeps the code only of an original response.
    const headers = { "Content-Type": "application/wasm" };
    const typed = response.headers.get("Content-Type") === headers["Content-Type"] ? response : new Response(response.body, { headers });
    const [module] = await Promise.all([WebAssembly.compileStreaming(typed), count()]);
    return module;
  }

  async function download() {
    const abort = new AbortController();
    let watchdog, complete = false, haveRuntime = false;
    function watch() {
      clearTimeout(watchdog);
      if (!complete || !haveRuntime) watchdog = setTimeout(() => abort.abort("the server has stopped sending"), patience);
    }
    function onBytes(received, done) {
      if (abort.signal.aborted) return;
      complete = done;
      watch();
      showProgress("loading", "Loading\u2026", received / program.size); // Content-Length would count compressed bytes
    }
    const runtime = loadRuntime(abort.signal).then((go) => {
      haveRuntime = true;
      watch();
      return go;
    });
    watch();
    try {
      const [go, module] = await Promise.all([runtime, compile(abort.signal, onBytes)]);
      return { go, instance: await WebAssembly.instantiate(module, go.importObject) };
    } finally {
      clearTimeout(watchdog);
      abort.abort();
    }
  }

  // Running.

  let printed = "", writeToConsole = null;

  function keepOutput() {
    printed = "";
    if (writeToConsole) return;
    const decoder = new TextDecoder();
    writeToConsole = fs.writeSync;
    fs.writeSync = (file, bytes) => {
      printed = (printed + decoder.decode(bytes, { stream: true })).slice(-20_000);
      return writeToConsole.call(fs, file, bytes);
    };
  }

  function flagsFromAddress() {
    const allowed = [...new URLSearchParams(location.search)].filter(([name]) => program.flags.includes(name));
    return allowed.map(([name, value]) => value === "" ? `-${name}` : `-${name}=${value}`);
  }

  async function run(go, instance, target) {
    const ending = new AbortController();
    const failed = () => panel.dataset.state === "failed";
    let played = false;

    // What package app calls, in loader_js.go and browser.js.
    const host = {
      element: target, setsTitle: "title" in script.dataset, signal: ending.signal, showOver,
      setProgress: (fraction) => showProgress("starting", "Starting\u2026", fraction),
      running() {
        played = true;
        show("running");
      },
      noGraphics: (backend, cause) => fail(backend === "gpu" ? sentences.noWebGPU : sentences.noWebGL, cause),
      crashed: (cause) => fail(sentences.crash, `${printed}${cause}`),
    };
    const hosts = globalThis.warrenHosts ??= [];
    const id = hosts.push(host) - 1;
    go.env.WARREN_HOST = String(id);
    go.argv = [program.name, ...flagsFromAddress()];
    go.exit = (status) => {
      go._scheduledTimeouts?.forEach((timer) => clearTimeout(timer)); // each would throw
      ending.abort();
      delete hosts[id];
      if (failed()) return;
      if (status !== 0) return fail(sentences.crash, `${printed}Exit status ${status}`);
      // What a game prints is for its author. What any other program prints, or a table, is its result.
      const isResult = printed.trim() && (!played || /\S\t/.test(printed));
      if (isResult) show("ended", formatOutput(printed), againButton("Start again"));
      else show("ended", paragraph("The game has ended."), againButton("Start again"));
    };

    keepOutput();
    if (!program.usesApp) show("running"); // nothing would say when it is ready
    try {
      await go.run(instance);
    } catch (error) {
      ending.abort();
      host.crashed(error);
    }
  }

  async function start() {
    attempts++;
    const id = script.dataset.canvas, target = id && document.getElementById(id);
    if (!panel.isConnected) document.body.append(panel);
    if (id && !target) return fail(sentences.crash, `the page has no element with the id "${id}"`);
    if (target) showOver(target);
    for (const fallback of document.querySelectorAll(".warren-fallback")) fallback.remove();
    if (!globalThis.WebAssembly?.compileStreaming) return fail(sentences.noWebAssembly, "");

    showProgress("loading", "Loading\u2026", 0);
    let loaded;
    try {
      loaded = await download();
    } catch (cause) {
      return fail(sentences.download, cause);
    }
    showProgress("starting", "Starting\u2026");
    // Let that be painted before Go takes the thread. A hidden tab has no frames, hence the timer.
    await new Promise((painted) => {
      requestAnimationFrame(() => setTimeout(painted));
      setTimeout(painted, 200);
    });
    await run(loaded.go, loaded.instance, target || null);
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
}
