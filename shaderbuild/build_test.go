package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaderbuild/internal/tooltest"
	"github.com/warren2d/warren/shaders"
)

func TestPlantedErrors(t *testing.T) {
	dir := folder(t, map[string]string{
		"both.glsl":       strings.Replace(goodGLSL, "params.gain", "missing", 1),
		"both.wgsl":       strings.Replace(goodWGSL, "params.gain", "missing", 1),
		"deep/crlf.glsl":  "vec4 shade(Fragment f) {\r\n\r\n    int x = 1.5;\r\n    return vec4(x);\r\n}\r\n",
		"uniform.glsl":    "uniform float x;\nvec4 shade(Fragment f) { return f.color * x; }\n",
		"type.wgsl":       "\n\n\nfn shade(f: Fragment) -> vec4f { return f.uv; }\n",
		"params.glsl":     "struct Params {\n    Fragment f;\n};\n",
		"empty.glsl":      "",
		"huge.glsl":       strings.Repeat(" ", shaders.MaxSourceBytes+1),
		".hidden/no.glsl": "nonsense",
	})
	out := t.TempDir()
	p := start(t, "-cache", newCache(t), "-o", out, dir).Exit(t, 1)
	wantText(t, &p.Out,
		dir+"/both.glsl:7:34: missing is not declared", dir+"/both.wgsl:6:34: (wgsl, slots1-rich)", "(wgsl, slots8-rich)",
		dir+"/deep/crlf.glsl:3:13: x must be int", dir+"/type.wgsl:4:", dir+"/params.glsl:2:14: ", dir+"/empty.glsl: ",
		dir+"/huge.glsl: not a plain file within the limit")
	wantText(t, &p.Err, "errors: 7 ", "there is no "+dir+"/type.glsl", dir+"/uniform.glsl:1:15: nothing can set uniform x")

	// A shader that reaches no compiler is still in the manifest, with every field of its first version.
	var manifest []map[string]any
	must(t, json.Unmarshal([]byte(readTree(t, out)["manifest.json"]), &manifest))
	failed := 0
	for _, entry := range manifest {
		for _, field := range []string{"shader", "dialect", "variant", "toolchain", "key", "files", "ok"} {
			if entry[field] == nil {
				t.Fatalf("no %s in %v", field, entry)
			}
		}
		if entry["shader"] == dir+"/deep/crlf.glsl" && entry["ok"] == false && entry["line"] == 3.0 && entry["message"] != nil {
			failed++
		}
	}
	if want := 3 * len(new(shading.Program).Variants(shading.MaxSlots)); failed != want {
		t.Errorf("%d failed entries for one shader, want %d", failed, want)
	}
}

func TestLinksAreFollowed(t *testing.T) {
	dir := folder(t, map[string]string{"game/good.glsl": goodGLSL, "shared/bad.glsl": "nonsense"})
	for link, target := range map[string]string{"linked": "../shared", "circle": ".", "gone": "../nothing", "gone.glsl": "../nothing"} {
		must(t, os.Symlink(target, filepath.Join(dir, "game", link)))
	}
	p := start(t, "-cache", newCache(t), dir+"/game").Exit(t, 1)
	wantText(t, &p.Out, "game/linked/bad.glsl:1:1: ", "game/gone.glsl: ")
	wantText(t, &p.Err, "errors: 2 ", "game/gone is a link to nothing", "12 compiled here")
}

func TestCache(t *testing.T) {
	dir, cache := game(t, 2), newCache(t)
	build := func(why string, want int, env ...string) string {
		t.Helper()
		p := start(t, append(env, dir, "-cache", cache)...).Exit(t, 1)
		if here, _ := compiled(t, p); here != want {
			t.Errorf("%s: compiled %d jobs, want %d", why, here, want)
		}
		return p.Out.String()
	}
	if build("first", 24) != build("second", 0, "PATH="+tooltest.WrapGlslang(t, "exit 9")) {
		t.Error("cached errors read differently")
	}
	must(t, os.WriteFile(filepath.Join(dir, "s1.wgsl"), []byte(goodWGSL), 0o644))
	build("one file edited", 4)

	builtIn := readTree(t, builtInCache)
	for name := range readTree(t, cache) {
		if builtIn[name] == "" {
			must(t, os.WriteFile(filepath.Join(cache, name), []byte("{}"), 0o644))
		}
	}
	build("damaged entries", 24)

	for name, entry := range readTree(t, cache) {
		must(t, os.WriteFile(filepath.Join(cache, name), []byte(strings.Replace(entry, `"ExitCode":1`, `"ExitCode":0`, 1)), 0o644))
	}
	build("failures turned into passes", 4)
}

func TestTimeLimitIsNotCached(t *testing.T) {
	dir, cache := folder(t, map[string]string{"a.glsl": goodGLSL, "a.wgsl": goodWGSL}), newCache(t)
	p := start(t, "-cache", cache, "-timeout", "1ns", dir).Exit(t, 1)
	wantText(t, &p.Out, "glslang was stopped at the time limit", "wgpu-native was stopped at the time limit")
	if here, _ := compiled(t, start(t, "-cache", cache, dir).Exit(t, 0)); here != 12 {
		t.Errorf("compiled %d jobs again, want 12", here)
	}
}

func TestOutputIsWhatTheEngineCompiles(t *testing.T) {
	dir := folder(t, map[string]string{"fx/a.glsl": goodGLSL})
	out, cache := filepath.Join(dir, "out"), newCache(t)
	start(t, "-cache", cache, "-o", out, dir).Exit(t, 0)
	start(t, "-cache", cache, "-o", out, dir, dir+"/fx").Exit(t, 0) // finds neither its own output, nor a twice
	files := readTree(t, out)
	var manifest []struct {
		Shader, Dialect, Variant string
		Files                    []string
		OK                       bool
	}
	must(t, json.Unmarshal([]byte(files["manifest.json"]), &manifest))
	written := map[string]string{}
	for _, e := range manifest {
		for _, file := range e.Files {
			if e.OK {
				written[e.Shader+e.Dialect+e.Variant] += files[file]
			}
		}
	}

	user, err := shaders.Parse(shaders.Source{Name: dir + "/fx/a", GLSL: goodGLSL})
	must(t, err)
	count := 0
	for _, p := range slices.Concat([]*shaders.Program{nil, user}, shaders.Effects(), filters.Programs()) {
		for _, d := range []adaptor.Dialect{adaptor.GLSL410, adaptor.GLSLES300, adaptor.WGSL} {
			for _, v := range (*shading.Program)(p).Variants(shading.MaxSlots) {
				desc, err := (*shading.Program)(p).Expand(d, v)
				must(t, err)
				count++
				if written[p.Name()+".glsl"+d.String()+v.String()] != desc.Vertex+desc.Fragment+desc.Module {
					t.Errorf("%s (%v, %v) is missing or differs", p.Name(), d, v)
				}
			}
		}
	}
	if len(manifest) != count {
		t.Errorf("%d entries, want %d", len(manifest), count)
	}
}

func TestMisuseIsExplained(t *testing.T) {
	cache := newCache(t)
	twins := folder(t, map[string]string{"a/fx/s.wgsl": goodWGSL, "b/fx/s.wgsl": goodWGSL})
	for want, args := range map[string][]string{
		"apt-get install glslang-tools": {"PATH=" + t.TempDir()},
		"WARREN_WGPU":                   {"WARREN_WGPU=" + twins + "/a/fx/s.wgsl"},
		"has no .glsl or .wgsl file":    {t.TempDir()},
		"no such file":                  {twins + "/typo"},
		`"hlsl" is not one of`:          {"-dialects", "hlsl"},
		"must be above zero":            {"-j", "0"},
		"agent needs -redis":            {"agent"},
		"would both be written":         {"-cache", cache, "-o", t.TempDir(), twins + "/a/fx", twins + "/b/fx"},
	} {
		wantText(t, &start(t, args...).Exit(t, 2).Err, want)
	}
	start(t, "PATH="+t.TempDir(), "-cache", cache, "-dialects", "wgsl").Exit(t, 0)
}
