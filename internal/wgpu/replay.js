// Opens a WebGPU device for the Go side of this package, which sends its calls as a run of 32-bit
// words. Objects are numbered by Go, and enumerations have the values of types.go.
// report(kind, message) takes errors, pixelFormats names more formats by their numbers, and the device
// gets those of wantedFeatures that it can have. The result is a promise.
function openWebGPU(canvas, report, pixelFormats, wantedFeatures) {
  "use strict";
  const FAILURE = 0, OUT_OF_MEMORY = 1, LOSS = 2;
  const formats = {0x17: "bgra8unorm", 0x26: "stencil8", ...pixelFormats};
  const dimensions = {2: "2d", 3: "2d-array"};
  const filters = {1: "nearest", 2: "linear"};
  const addressModes = {1: "clamp-to-edge", 2: "repeat", 3: "mirror-repeat"};
  const topologies = {1: "point-list", 2: "line-list", 4: "triangle-list"};
  const operations = {1: "add", 3: "reverse-subtract", 4: "min", 5: "max"};
  const factors = {1: "zero", 2: "one", 4: "one-minus-src", 6: "one-minus-src-alpha", 7: "dst", 10: "one-minus-dst-alpha"};
  const compares = {3: "equal", 8: "always"};
  const stencilOperations = {1: "keep", 7: "increment-wrap", 8: "decrement-wrap"};
  const slotKinds = [
    {buffer: {type: "uniform", hasDynamicOffset: true}},
    {buffer: {type: "read-only-storage"}},
    {buffer: {type: "storage"}},
    {texture: {viewDimension: "2d-array"}},
    {sampler: {}},
  ];

  let device, context, lastModule, encoder, pass, words, floats, at, width, height;
  const objects = [], doomed = [], commands = [], decoder = new TextDecoder();

  const next = () => words[at++];
  const object = () => objects[next()];
  const encode = () => encoder ??= device.createCommandEncoder();
  const list = (item) => Array.from({length: next()}, (_, i) => item(i));
  const create = (make) => () => { objects[next()] = make(); };
  const loadOp = () => next() ? "clear" : "load";
  const storeOp = () => next() ? "discard" : "store";
  const blendComponent = () => ({operation: operations[next()], srcFactor: factors[next()], dstFactor: factors[next()]});

  function text() {
    const length = next(), bytes = new Uint8Array(words.buffer, at * 4, length);
    at += (length + 3) >> 2;
    return decoder.decode(bytes);
  }

  // Descriptors of frequent calls are reused.
  const color = {clearValue: [0, 0, 0, 0]}, stencil = {};
  const passDescriptor = {colorAttachments: [color]}, dynamicOffsets = new Uint32Array(2);
  const texels = [{origin: [0, 0, 0]}, {origin: [0, 0, 0]}], rowLayout = {}, size = [0, 0];

  function texel(i) {
    const t = texels[i];
    t.texture = object();
    t.mipLevel = next();
    for (let axis = 0; axis < 3; axis++) t.origin[axis] = next();
    return t;
  }

  function rows() {
    rowLayout.buffer = object();
    rowLayout.offset = next();
    rowLayout.bytesPerRow = next();
    return rowLayout;
  }

  function extent() {
    size[0] = next();
    size[1] = next();
    return size;
  }

  function renderPipeline() {
    const label = text(), layout = object(), module = object(), vertex = text(), fragment = text();
    const primitive = {topology: topologies[next()]}, multisample = {count: next()};
    const target = {format: formats[next()], writeMask: next(), blend: {color: blendComponent(), alpha: blendComponent()}};
    if (!target.blend.color.operation) delete target.blend;
    const face = {compare: compares[next()], passOp: stencilOperations[next()]};
    return device.createRenderPipeline({
      label, layout, primitive, multisample,
      vertex: {module, entryPoint: vertex},
      fragment: {module, entryPoint: fragment, targets: [target]},
      depthStencil: face.compare && {format: "stencil8", stencilFront: face, stencilBack: face},
    });
  }

  // In the order of the opcodes in replay_js.go.
  const calls = [
    create(() => device.createBuffer({label: text(), size: next(), usage: next()})),
    create(() => device.createTexture({
      label: text(), size: [next(), next(), next()], mipLevelCount: next(), sampleCount: next(), format: formats[next()], usage: next(),
    })),
    create(() => object().createView({dimension: dimensions[next()]})),
    create(() => {
      const filter = filters[next()], address = addressModes[next()];
      return device.createSampler({magFilter: filter, minFilter: filter, mipmapFilter: filter, addressModeU: address, addressModeV: address});
    }),
    create(() => device.createBindGroupLayout({entries: list((binding) => ({binding, ...slotKinds[next()], visibility: next()}))})),
    create(() => device.createBindGroup({
      layout: object(),
      entries: list((binding) => {
        const resource = object(), size = next();
        return {binding, resource: size ? {buffer: resource, size} : resource};
      }),
    })),
    create(() => device.createPipelineLayout({bindGroupLayouts: list(object)})),
    create(() => lastModule = device.createShaderModule({label: text(), code: text()})),
    create(() => device.createComputePipeline({layout: object(), compute: {module: object(), entryPoint: text()}})),
    create(renderPipeline),
    function release() {
      const id = next();
      if (objects[id]?.destroy) doomed.push(objects[id]);
      objects[id] = undefined;
    },

    () => device.queue.writeBuffer(object(), 0, words.buffer, next(), next()),
    () => encode().copyBufferToBuffer(object(), next(), object(), next(), next()),
    () => encode().copyBufferToTexture(rows(), texel(0), extent()),
    () => encode().copyTextureToBuffer(texel(0), rows(), extent()),
    () => encode().copyTextureToTexture(texel(0), texel(1), extent()),
    function dispatch() {
      const compute = encode().beginComputePass();
      compute.setPipeline(object());
      compute.setBindGroup(0, object());
      compute.dispatchWorkgroups(next());
      compute.end();
    },

    function beginPass() {
      color.view = object();
      color.resolveTarget = object();
      color.loadOp = loadOp();
      color.storeOp = storeOp();
      for (let i = 0; i < 4; i++) color.clearValue[i] = floats[at++];
      stencil.view = object();
      stencil.stencilLoadOp = loadOp();
      stencil.stencilStoreOp = storeOp();
      passDescriptor.depthStencilAttachment = stencil.view && stencil;
      pass = encode().beginRenderPass(passDescriptor);
    },
    () => pass.setPipeline(object()),
    function setBindGroup() {
      const index = next(), group = object(), offsets = next();
      for (let i = 0; i < offsets; i++) dynamicOffsets[i] = next();
      pass.setBindGroup(index, group, dynamicOffsets, 0, offsets);
    },
    () => pass.setIndexBuffer(object(), "uint32"),
    () => pass.setScissorRect(next(), next(), next(), next()),
    () => pass.setStencilReference(next()),
    () => pass.draw(next()),
    () => pass.drawIndexed(next(), 1, next()),
    () => pass.end(),
    function submit() {
      if (encoder) {
        commands[0] = encoder.finish();
        encoder = undefined;
        device.queue.submit(commands);
      }
      while (doomed.length) doomed.pop().destroy();
    },

    function configure() {
      width = next();
      height = next();
      context.configure({device, format: formats[next()], alphaMode: "opaque"});
    },
    create(function acquire() {
      if (canvas.width !== width) canvas.width = width;
      if (canvas.height !== height) canvas.height = height;
      return context.getCurrentTexture().createView();
    }),
  ];

  // Go's CopyBytesToJS hands set a view of the program's own memory. So a frame crosses over in one
  // call that makes no Go garbage, and uploads are read from where they lie.
  class Sink extends Uint8Array {
    get length() { return Infinity; }

    set(view) {
      if (words?.buffer !== view.buffer) {
        words = new Uint32Array(view.buffer);
        floats = new Float32Array(view.buffer);
      }
      at = view.byteOffset / 4;
      try {
        for (const end = at + view.length / 4; at < end;) calls[next()]();
      } catch (error) {
        encoder = undefined;
        queueMicrotask(() => report(FAILURE, error.message)); // Go must not be entered from here
      }
    }
  }

  async function open() {
    if (!globalThis.navigator?.gpu) throw new Error("this browser has no WebGPU, or the page is not served securely");
    const adapter = await navigator.gpu.requestAdapter({powerPreference: "high-performance"});
    if (!adapter) throw new Error("the browser offers no WebGPU adapter");
    const requiredLimits = {};
    for (const name in adapter.limits) requiredLimits[name] = adapter.limits[name];
    const requiredFeatures = wantedFeatures.filter((name) => adapter.features.has(name));
    device = await adapter.requestDevice({requiredLimits, requiredFeatures});
    if (canvas && !(context = canvas.getContext("webgpu"))) {
      device.destroy();
      throw new Error("the canvas already has another kind of context");
    }
    // Safari has the event, but no onuncapturederror.
    device.addEventListener("uncapturederror", (event) => {
      event.preventDefault();
      if (event.error.message.startsWith("[Invalid CommandBuffer")) return; // what spoiled it was reported already
      report(event.error instanceof GPUOutOfMemoryError ? OUT_OF_MEMORY : FAILURE, event.error.message);
    });
    device.lost.then((info) => report(LOSS, info.message));

    const {vendor, architecture, description} = adapter.info ?? {};
    const preferred = navigator.gpu.getPreferredCanvasFormat();
    return {
      sink: new Sink(), limits: device.limits, features: device.features,
      name: description || [vendor, architecture].join(" ").trim() || "WebGPU",
      format: Number(Object.keys(formats).find((key) => formats[key] === preferred)),
      beginCheck() {
        lastModule = undefined;
        device.pushErrorScope("validation");
      },
      async endCheck() {
        const module = lastModule, error = await device.popErrorScope();
        if (!error) return;
        // Only Chromium's error has the line. Every browser gives it here.
        const {messages = []} = await module?.getCompilationInfo() ?? {};
        const faults = messages.filter((m) => m.type === "error" && m.lineNum > 0);
        throw faults.length ? new Error(faults.map((m) => `:${m.lineNum}:${m.linePos} error: ${m.message}`).join("\n")) : error;
      },
      async read(id, size) {
        const buffer = objects[id];
        await buffer.mapAsync(GPUMapMode.READ, 0, size);
        return new Uint8Array(buffer.getMappedRange(0, size));
      },
      unmap: (id) => objects[id].unmap(),
      destroy: () => device.destroy(),
      close() {
        report = () => {};
        context?.unconfigure();
        device.destroy();
      },
    };
  }

  return open();
}
