//go:build !js

package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/warren2d/warren/internal/wgpu"
)

type driverResult struct {
	Error          string `json:"error,omitempty"`
	API            string `json:"api"`
	Device         string `json:"device"`
	Vendor         string `json:"vendor"`
	Version        string `json:"version"`
	WGPU           string `json:"wgpu_native,omitempty"`
	Software       bool   `json:"software"`
	MaxTextureSize int    `json:"max_texture_size"`
	MaxLayers      int    `json:"max_layers"`
	MaxSlots       int    `json:"max_slots"`
	MaxRecordBytes int    `json:"max_record_bytes"`
	Formats        string `json:"formats"`
}

func (t task) driver() error {
	runtime.LockOSThread()
	a := backends[t.Backend]()
	info, err := a.Init()
	if err != nil {
		return err
	}
	driver := a.Driver()
	result := driverResult{
		API: driver.API, Device: info.Device, Vendor: driver.Vendor, Version: driver.Version, Software: driver.Software,
		MaxTextureSize: info.MaxTextureSize, MaxLayers: info.MaxLayers, MaxSlots: info.MaxSlots, MaxRecordBytes: info.MaxRecordBytes,
		Formats: fmt.Sprint(info.Features.Formats),
	}
	if t.Backend == "gpu" {
		result.WGPU, err = wgpu.Version()
	}
	return errors.Join(err, save(t, result), a.Close())
}
