// Package page has tests that run inside a browser, and watch what a renderer asks of it.
package page
