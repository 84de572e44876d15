package compile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

var (
	glslangVersion = regexp.MustCompile(`Glslang Version: (\S+)`)

	// glslang follows #include only when it links. So a source is not linked if it has the word, or
	// a way to assemble it: a pasted token or a continued line.
	maySpellInclude = regexp.MustCompile(`include|##|\\`)

	glslangNoise = regexp.MustCompile(`^(shader\.(vert|frag))?$|compilation terminated|compilation errors\.`)
	glslangStage = regexp.MustCompile(`^(ERROR|WARNING): shader\.(vert|frag):`)
)

// The exit codes with which glslang rejects a source.
const glslangCompileFailed, glslangLinkFailed = 2, 3

func (t *Toolbox) findGlslang(ctx context.Context) (version string, err error) {
	if t.glslang, err = exec.LookPath("glslangValidator"); err != nil {
		t.glslang, err = exec.LookPath("glslang")
	}
	if err != nil {
		return "", errors.New("neither glslangValidator nor glslang is on the PATH; get it with `apt-get install glslang-tools`, " +
			"`brew install glslang`, or from github.com/KhronosGroup/glslang/releases")
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	banner, err := exec.CommandContext(ctx, t.glslang, "--version").Output()
	if err != nil {
		return "", fmt.Errorf("%s --version: %w", t.glslang, err)
	}
	match := glslangVersion.FindSubmatch(banner)
	if match == nil {
		return "", fmt.Errorf("%s does not print glslang's version", t.glslang)
	}
	return string(match[1]), nil
}

func (t *Toolbox) runGlslang(ctx context.Context, job Job) Result {
	dir, err := os.MkdirTemp("", "shaderbuild")
	if err != nil {
		return noVerdict(err)
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "shader.vert"), job.Vertex, 0o600),
		os.WriteFile(filepath.Join(dir, "shader.frag"), job.Fragment, 0o600),
	); err != nil {
		return noVerdict(err)
	}
	cmd := exec.CommandContext(ctx, t.glslang, "shader.vert", "shader.frag")
	if !maySpellInclude.Match(job.Vertex) && !maySpellInclude.Match(job.Fragment) {
		cmd.Args = append(cmd.Args, "-l")
	}
	var output head
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &output, &output, time.Second
	err = cmd.Run()
	t.charge(cmd)
	code := cmd.ProcessState.ExitCode()
	if err == nil || code == glslangCompileFailed || code == glslangLinkFailed {
		return Result{ExitCode: code, Output: tidyGlslang(string(output.text), code)}
	}
	return noVerdict(fmt.Errorf("glslang failed: %w\n%s", err, output.text))
}

// tidyGlslang keeps each message once, though the user's source is compiled in both stages.
func tidyGlslang(output string, exitCode int) string {
	if exitCode == glslangCompileFailed { // the linker then misses main, which is no news
		output, _, _ = strings.Cut(output, "ERROR: Linking")
	}
	var kept strings.Builder
	seen := map[string]bool{}
	for line := range strings.Lines(output) {
		line = glslangStage.ReplaceAllString(strings.TrimSpace(line), "$1: 0:")
		if !seen[line] && !glslangNoise.MatchString(line) {
			seen[line] = true
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}
