// Makes the WebGL calls that queue_js.go collects. names has the name of each op.
function replayWebGL(gl, names) {
	"use strict";
	const o = [null];
	const kinds = ["Buffer", "Texture", "Sampler", "Framebuffer", "Renderbuffer", "VertexArray", "Program"];
	let u8, u32, lost = false;
	// The event is remembered, since the context may be back before the next frame asks.
	gl.canvas.addEventListener("webglcontextlost", () => { lost = true; }, { once: true });

	const floats = new Float32Array(1), floatBits = new Uint32Array(floats.buffer);
	function float(bits) {
		floatBits[0] = bits;
		return floats[0];
	}

	const attachments = [0];

	// WebGL takes pixels only in the kind of array that matches their type.
	function viewFor(type) {
		switch (type) {
			case gl.UNSIGNED_BYTE: return u8;
			case gl.BYTE: return new Int8Array(u8.buffer);
			case gl.FLOAT: return new Float32Array(u8.buffer);
			case gl.UNSIGNED_INT_2_10_10_10_REV: case gl.UNSIGNED_INT_10F_11F_11F_REV: case gl.UNSIGNED_INT_5_9_9_9_REV: return u32;
			default: return new Uint16Array(u8.buffer);
		}
	}

	// By the names that Go gives to define. Arguments are unsigned words, and o has the objects by name.
	const calls = {
		enable: (a) => gl.enable(a),
		disable: (a) => gl.disable(a),
		activeTexture: (a) => gl.activeTexture(gl.TEXTURE0 + a),
		bindTexture: (a, b) => gl.bindTexture(a, o[b]),
		bindSampler: (a, b) => gl.bindSampler(a, o[b]),
		bindIndices: (a) => gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, o[a]),
		bindFramebuffer: (a, b) => gl.bindFramebuffer(a, o[b]),
		bindVertexArray: (a) => gl.bindVertexArray(o[a]),
		useProgram: (a) => gl.useProgram(o[a]),
		viewport: (a, b) => gl.viewport(0, 0, a, b),
		scissor: (a, b, c, d) => gl.scissor(a, b, c, d),
		colorMask: (a, b) => gl.colorMask(!!a, !!a, !!a, !!b),
		blendFunc: (a, b, c, d) => gl.blendFuncSeparate(a, b, c, d),
		blendEquation: (a) => gl.blendEquation(a),
		stencilFunc: (a, b) => gl.stencilFunc(a, b, 255),
		stencilOp: (a) => gl.stencilOp(gl.KEEP, gl.KEEP, a),
		clearColor: (a, b, c, d) => gl.clearColor(float(a), float(b), float(c), float(d)),
		clear: (a) => gl.clear(a),
		samplerParameter: (a, b, c) => gl.samplerParameteri(o[a], b, c),
		new(a, b) {
			o[b] = gl["create" + kinds[a]]();
		},
		delete(a, b) {
			gl["delete" + kinds[a]](o[b]);
			o[b] = null;
		},
		setUniforms(a, b, c) {
			gl.bindBuffer(gl.UNIFORM_BUFFER, o[a]);
			gl.bufferData(gl.UNIFORM_BUFFER, u8, gl.STREAM_DRAW, b, c);
		},
		bindUniforms: (a, b, c, d) => gl.bindBufferRange(gl.UNIFORM_BUFFER, a, o[b], c, d),
		drawElements: (a, b, c) => gl.drawElements(a, c, gl.UNSIGNED_INT, 4 * b),
		blit: (a, b) => gl.blitFramebuffer(0, 0, a, b, 0, 0, a, b, gl.COLOR_BUFFER_BIT, gl.NEAREST),
		texStorage: (a, b, c, d, e) => gl.texStorage3D(gl.TEXTURE_2D_ARRAY, d, e, a, b, c),
		texSubImage(x, y, width, height, level, layer, format, type, address) {
			const view = viewFor(type);
			gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, level, x, y, layer, width, height, 1, format, type, view, address / view.BYTES_PER_ELEMENT);
		},
		compressedTexSubImage(x, y, width, height, level, layer, format, address, length) {
			gl.compressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, level, x, y, layer, width, height, 1, format, u8, address, length);
		},
		unpackAlignment: (a) => gl.pixelStorei(gl.UNPACK_ALIGNMENT, a),
		invalidate(a, b) {
			attachments[0] = b;
			gl.invalidateFramebuffer(a, attachments);
		},
		copyTexSubImage: (a, b, c, d, e, f, g) => gl.copyTexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, e, f, g, a, b, c, d),
		readPixels: (a, b, c, d, e) => gl.readPixels(a, b, c, d, gl.RGBA, gl.UNSIGNED_BYTE, u8, e),
		attachLayer: (a, b, c) => gl.framebufferTextureLayer(a, gl.COLOR_ATTACHMENT0, o[b], 0, c),
		attachStorage(a, b, c, d, e, f) {
			gl.bindRenderbuffer(gl.RENDERBUFFER, o[b]);
			gl.renderbufferStorageMultisample(gl.RENDERBUFFER, f, c, d, e);
			gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, a, gl.RENDERBUFFER, o[b]);
		},
		resize(a, b) {
			if (gl.canvas.width !== a) gl.canvas.width = a;
			if (gl.canvas.height !== b) gl.canvas.height = b;
		},
		writeIndices: (a, b) => gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, u8, gl.DYNAMIC_DRAW, a, b),
		allocateRecords(a, b) {
			gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, a, b);
			gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
			gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
		},
		writeRecords: (a, b, c, d, e) => gl.texSubImage2D(gl.TEXTURE_2D, 0, a, b, c, d, gl.RGBA_INTEGER, gl.UNSIGNED_INT, u32, e / 4),
	};
	const byOp = names.map((name) => calls[name]);

	// Go has no call that lends its memory. js.CopyBytesToJS, though, passes a view of it to the set
	// method of a Uint8Array, cut to that array's length. This one runs the view instead of copying it.
	const sink = new Uint8Array(0);
	Object.defineProperty(sink, "length", { value: 1 << 30 });
	sink.objects = o;
	sink.set = (view) => {
		if (u8?.buffer !== view.buffer) {
			u8 = new Uint8Array(view.buffer);
			u32 = new Uint32Array(view.buffer);
		}
		const w = u32, start = view.byteOffset / 4, end = start + view.length / 4;
		lost ||= gl.isContextLost();
		for (let i = start + 1; i < end && !lost; i += 1 + (w[i] >> 8)) {
			byOp[w[i] & 255](w[i + 1], w[i + 2], w[i + 3], w[i + 4], w[i + 5], w[i + 6], w[i + 7], w[i + 8], w[i + 9]);
		}
		w[start] = lost ? 1 : 0;
	};
	return sink;
}
