package compile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/internal/wgpu"
)

// WGSLCommand is the argument with which this program starts itself to compile WGSL. Given it, main
// must call ServeWGSL.
const WGSLCommand = "--serve-wgsl"

// wgslChild is a process that holds a WebGPU device for the length of a batch.
type wgslChild struct {
	toolbox *Toolbox
	cmd     *exec.Cmd
	jobs    *json.Encoder
	results *json.Decoder
	stderr  head
}

func (c *wgslChild) run(ctx context.Context, job Job) (result Result) {
	if c.cmd == nil {
		if err := c.start(); err != nil {
			return noVerdict(err)
		}
	}
	process := c.cmd.Process
	spare := context.AfterFunc(ctx, func() { _ = process.Kill() }) // it may have ended already
	err := c.jobs.Encode(job)
	if err == nil {
		err = c.results.Decode(&result)
	}
	if !spare() || err != nil {
		c.stop()
		return noVerdict(fmt.Errorf("wgpu-native failed: %s", c.stderr.text))
	}
	return result
}

func (c *wgslChild) start() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, WGSLCommand)
	c.stderr = head{}
	cmd.Stderr = &c.stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.cmd, c.jobs, c.results = cmd, json.NewEncoder(in), json.NewDecoder(out)
	return nil
}

func (c *wgslChild) stop() {
	if c.cmd != nil {
		_, _ = c.cmd.Process.Kill(), c.cmd.Wait() // it has nothing to save, and no status to give
		c.toolbox.charge(c.cmd)
		c.cmd = nil
	}
}

// ServeWGSL answers each job with its result, until the jobs end.
func ServeWGSL(in io.Reader, out io.Writer) error {
	device := gpu.NewHeadless()
	info, err := device.Init()
	if err != nil {
		return fmt.Errorf("%w; without a GPU, `apt-get install libvulkan1 mesa-vulkan-drivers` gives a driver", err)
	}
	defer device.Close()
	jobs, results := json.NewDecoder(in), json.NewEncoder(out)
	for jobs.More() {
		var job Job
		if err := jobs.Decode(&job); err != nil {
			return err
		}
		desc := adaptor.ProgramDesc{Label: "shader", Module: string(job.Module), Slots: job.Slots}
		if desc.Slots > info.MaxSlots {
			err = compileModule(desc)
		} else if err = device.CreateProgram(1, desc); err == nil {
			device.DestroyProgram(1)
		}
		var result Result
		if complaint, ok := errors.AsType[*adaptor.CompileError](err); ok {
			result = Result{ExitCode: 1, Output: Printable(complaint.Log)}
		} else if err != nil {
			return err
		}
		if err := results.Encode(result); err != nil {
			return err
		}
	}
	return nil
}

// compileModule checks a variant with more textures than this GPU can bind, and so makes no pipeline.
func compileModule(desc adaptor.ProgramDesc) error {
	device, err := wgpu.Open(wgpu.Config{})
	if err != nil {
		return err
	}
	defer device.Close()
	module, err := device.CreateShaderModule(desc.Label, desc.Module)
	wgpu.Release(device, &module)
	if err == nil || errors.Is(err, wgpu.ErrLost) || errors.Is(err, wgpu.ErrOutOfMemory) {
		return err
	}
	return &adaptor.CompileError{Log: err.Error()}
}
