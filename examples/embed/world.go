//go:build !js

package main

import (
	"errors"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

const textureSize = 256

// world is the host's own drawing, in plain OpenGL. It sets its state once: Warren leaves it alone.
type world struct {
	face, overhead uint32 // textures
	framebuffer    uint32 // draws into overhead
	transform      int32  // the uniform
}

const cubeVertex = `#version 410 core
uniform mat4 transform;
out vec2 uv;
out float light;
void main() {
    int side = gl_VertexID / 6, corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    uv = vec2(corner & 1, corner >> 1);
    vec3 p = vec3(uv * 2.0 - 1.0, 1.0);
    p = side < 3 ? p : vec3(-p.x, p.y, -p.z);
    p = side % 3 == 0 ? p : side % 3 == 1 ? p.yzx : p.zxy;
    light = 1.0 - 0.15 * float(side % 3);
    gl_Position = transform * vec4(p, 1.0);
}`

const cubeFragment = `#version 410 core
uniform sampler2D face;
in vec2 uv;
in float light;
out vec4 color;
void main() { color = vec4(texture(face, uv).rgb * light, 1.0); }`

func newWorld() (*world, error) {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: cubeVertex, gl.FRAGMENT_SHADER: cubeFragment} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return nil, errors.New("the cube's shaders do not compile")
	}
	gl.UseProgram(program)

	w := &world{overhead: newTexture(), face: newTexture(), transform: gl.GetUniformLocation(program, gl.Str("transform\x00"))}
	gl.GenFramebuffers(1, &w.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, w.overhead, 0)

	var vertexArray uint32
	gl.GenVertexArrays(1, &vertexArray)
	gl.BindVertexArray(vertexArray)
	gl.Enable(gl.CULL_FACE)
	gl.ClearColor(0.2, 0.4, 0.6, 1)
	return w, nil
}

// newTexture makes one, and leaves it bound.
func newTexture() (name uint32) {
	gl.GenTextures(1, &name)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, textureSize, textureSize, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	return name
}

// draw draws the cube from above into a texture, and then from the side into the window.
func (w *world) draw(width, height int, seconds float32) {
	w.view(w.framebuffer, textureSize, textureSize, mgl32.Vec3{0, 6, 0.1}, seconds)
	w.view(0, width, height, mgl32.Vec3{0, 2.5, 5}, seconds)
}

func (w *world) view(framebuffer uint32, width, height int, eye mgl32.Vec3, seconds float32) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.Clear(gl.COLOR_BUFFER_BIT)
	lens := mgl32.Perspective(0.8, float32(width)/float32(max(height, 1)), 1, 20)
	transform := lens.Mul4(mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})).Mul4(mgl32.HomogRotate3DY(seconds / 2))
	gl.UniformMatrix4fv(w.transform, 1, false, &transform[0])
	gl.DrawArrays(gl.TRIANGLES, 0, 36)
}
