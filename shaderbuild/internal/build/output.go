package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
)

// expandedWGSL ends the WGSL that is written, so that a later build does not take it for a shader.
const expandedWGSL = ".expanded.wgsl"

// manifestEntry holds no time and no machine's name: equal inputs give equal bytes.
type manifestEntry struct {
	Shader    string   `json:"shader"`
	Dialect   string   `json:"dialect"`
	Variant   string   `json:"variant"`
	Toolchain string   `json:"toolchain"`
	Key       string   `json:"key"`
	Files     []string `json:"files"`
	OK        bool     `json:"ok"`
	Line      int      `json:"line,omitempty"`
	Column    int      `json:"column,omitempty"`
	Message   string   `json:"message,omitempty"`
}

type outputFile struct {
	name   string
	source []byte
}

func (v variant) files() []outputFile {
	if v.fault != nil {
		return nil
	}
	stem := path.Join(v.folder, v.variant.String())
	if len(v.job.Module) > 0 {
		return []outputFile{{stem + expandedWGSL, v.job.Module}}
	}
	stem += "." + v.dialect.String()
	return []outputFile{{stem + ".vert", v.job.Vertex}, {stem + ".frag", v.job.Fragment}}
}

// Write puts the expanded sources in a folder, and then manifest.json. It removes nothing.
func (b *Build) Write(dir string) error {
	owners := map[string]string{}
	for _, v := range b.variants {
		if owner, taken := owners[v.folder]; taken && owner != v.name {
			return fmt.Errorf("%s and %s would both be written to %s; name a folder that holds both", owner, v.name, v.folder)
		}
		owners[v.folder] = v.name
	}
	var manifest []manifestEntry
	for _, v := range b.variants {
		entry := manifestEntry{
			Shader: filepath.ToSlash(v.file), Dialect: v.dialect.String(), Variant: v.variant.String(),
			Toolchain: v.toolchain.String(), Key: v.key, Files: []string{}, OK: true,
		}
		e := b.explain(v)
		if e != nil {
			entry.OK = false
			entry.Line, entry.Column, entry.Message = e.Line, e.Column, e.Log
		}
		if err := os.MkdirAll(filepath.Join(dir, v.folder), 0o755); err != nil {
			return err
		}
		for _, file := range v.files() {
			if err := os.WriteFile(filepath.Join(dir, file.name), file.source, 0o644); err != nil {
				return err
			}
			entry.Files = append(entry.Files, file.name)
		}
		manifest = append(manifest, entry)
	}
	data, err := json.MarshalIndent(manifest, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "manifest.json"), append(data, '\n'), 0o644)
}
