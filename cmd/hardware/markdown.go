//go:build !js

package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// escape makes any text one line of plain text in Markdown, as long as it does not start a line.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\`*_[]<>|&~$", r) {
			escaped.WriteByte('\\')
		}
		if unicode.IsGraphic(r) {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// document is Markdown. Its methods escape all that they are given.
type document struct{ strings.Builder }

func (d *document) line(prefix, text string) { d.WriteString(prefix + escape(text) + "\n") }

func (d *document) heading(level int, text string) {
	d.line("\n"+strings.Repeat("#", level)+" ", text)
}

func (d *document) paragraph(text string) { d.line("\n", text) }

func (d *document) table(columns ...string) {
	d.WriteString("\n")
	d.row(columns...)
	d.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (d *document) row(cells ...string) {
	for _, cell := range cells {
		d.WriteString("| " + escape(cell) + " ")
	}
	d.WriteString("|\n")
}

func (m milliseconds) String() string { return strconv.FormatFloat(float64(m), 'f', 3, 64) }

func kibibytes(bytes int) string { return fmt.Sprintf("%.1f", float64(bytes)/1024) }

func (r report) markdown() string {
	var d document
	d.line("# ", "Warren on this machine")
	m := r.Machine
	d.table("Warren", "Date", "System", "CPU", "Cores", "Go", "Seconds")
	d.row(m.Warren, m.Date, m.System, m.CPU, strconv.Itoa(m.Cores), m.Go, fmt.Sprint(r.Seconds))
	if r.Quick {
		d.paragraph("This was a quick run. It shows that each part works, and its figures mean nothing.")
	}
	d.heading(2, "Problems")
	problems := r.problems()
	if len(problems) == 0 {
		d.paragraph("None.")
	} else {
		d.WriteString("\n")
	}
	for _, problem := range problems {
		d.line("- ", problem)
	}
	for _, b := range r.Backends {
		d.heading(2, "Back end "+b.Backend)
		if b.Driver.Error != "" {
			d.paragraph("It did not open: see the problems.")
			continue
		}
		d.driver(b.Driver)
		d.conformance(b.Conformance)
		d.workloads(b.Workloads)
		d.uploads(*b.Uploads)
		d.sprites(*b.Sprites)
	}
	d.recording(r.Recording)
	return d.String()
}

func (d *document) driver(driver driverResult) {
	d.table("Driver", driver.API)
	d.row("Device", driver.Device)
	d.row("Vendor", driver.Vendor)
	d.row("Version", driver.Version)
	if driver.WGPU != "" {
		d.row("wgpu-native", driver.WGPU)
	}
	d.row("Limits", fmt.Sprintf("textures of %d pixels and %d layers, %d in a draw; %d MiB of records",
		driver.MaxTextureSize, driver.MaxLayers, driver.MaxSlots, driver.MaxRecordBytes>>20))
	d.row("Formats", driver.Formats)
	if driver.Software {
		d.paragraph("This driver draws on the CPU, so its times say nothing of a GPU.")
	}
}

func (d *document) conformance(groups []conformanceResult) {
	d.heading(3, "Conformance")
	d.table("Group", "Cases", "Passed", "Failed")
	for _, g := range groups {
		if g.Cases == 0 {
			d.row(g.Group, "see the problems", "", "")
		} else {
			d.row(g.Group, strconv.Itoa(g.Cases), strconv.Itoa(g.Passed), strconv.Itoa(len(g.Failures)))
		}
	}
}

func (d *document) workloads(results []workloadResult) {
	d.heading(3, "Workloads")
	d.paragraph("Medians in milliseconds, at 1280x720 with no vsync. GPU is by the GPU's own timers.")
	d.table("Workload", "Count", "Frames", "Frame", "Worst", "GPU", "Worst GPU", "Record", "Driver", "Draws", "Upload, KiB")
	untimed := ""
	for _, w := range results {
		if w.Frames == 0 {
			d.row(w.Workload, "see the problems")
			continue
		}
		gpu, worstGPU := w.GPU.String(), w.WorstGPU.String()
		if w.NoGPUTime != "" {
			gpu, worstGPU, untimed = "", "", cmp.Or(untimed, w.NoGPUTime)
		}
		count := strconv.Itoa(w.N)
		if w.N < w.FullN {
			count += " of " + strconv.Itoa(w.FullN)
		}
		d.row(w.Workload, count, strconv.Itoa(w.Frames), w.Frame.String(), w.WorstFrame.String(), gpu, worstGPU,
			w.Record.String(), w.Driver.String(), strconv.Itoa(w.DrawCalls), kibibytes(w.UploadBytes))
	}
	if untimed != "" {
		d.paragraph("GPU times are missing: " + untimed + ".")
	}
}

func (d *document) uploads(result uploadsResult) {
	d.heading(3, "Uploads")
	if len(result.Uploads) == 0 {
		d.paragraph("See the problems.")
		return
	}
	d.paragraph(fmt.Sprintf("Milliseconds on the driver's thread, with the GPU idle, and busy with frames of %v ms.", result.Load))
	d.table("Upload", "KiB", "Uploading, idle", "Uploading, busy", "All calls, idle", "All calls, busy", "Stalls")
	for _, u := range result.Uploads {
		verdict := "no"
		if u.Stalls {
			verdict = "YES"
		}
		d.row(u.Upload, kibibytes(u.Bytes), u.IdleUploads.String(), u.BusyUploads.String(), u.IdleCalls.String(), u.BusyCalls.String(), verdict)
	}
}

func (d *document) sprites(s spritesResult) {
	d.heading(3, "Moving sprites at 60 Hz")
	switch {
	case s.Held == 0 && s.Missed == 0:
		d.paragraph("See the problems.")
	case s.Missed == 0:
		d.paragraph(fmt.Sprintf("At least %d: no more were tried.", s.Held))
	case s.Held == 0:
		d.paragraph(fmt.Sprintf("Fewer than %d: no count that was tried held it.", s.Missed))
	default:
		d.paragraph(fmt.Sprintf("At least %d, and fewer than %d.", s.Held, s.Missed))
	}
}

func (d *document) recording(results []scalingResult) {
	d.heading(2, "Recording over all cores")
	d.table("Workload", "Workers", "Record, ms", "Speed-up")
	for _, s := range results {
		for _, step := range s.Steps {
			d.row(s.Workload, strconv.Itoa(step.Workers), step.Record.String(), fmt.Sprintf("%.2f", float64(s.Steps[0].Record/step.Record)))
		}
	}
}
