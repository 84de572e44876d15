// Package cost tests that a frame costs what is seen and what changed. Each test builds a small world
// and a large one with the same view, and compares the renderer's counters, never times.
package cost
