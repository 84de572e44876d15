//go:build (linux || freebsd || netbsd || openbsd) && wayland

package app

/*
#cgo pkg-config: wayland-client
#include <stdbool.h>
#include <string.h>
#include <wayland-client.h>

// A second pointer on GLFW's connection, whose events GLFW's polling dispatches.
static struct {
	struct wl_registry *registry;
	struct wl_seat *seat;
	struct wl_pointer *pointer;
	struct wl_surface *entered; // null once the cursor has moved or left
	double x, y;
} warren;

static void warrenEnter(void *d, struct wl_pointer *p, uint32_t serial, struct wl_surface *s, wl_fixed_t x, wl_fixed_t y) {
	warren.entered = s;
	warren.x = wl_fixed_to_double(x);
	warren.y = wl_fixed_to_double(y);
}

static void warrenLeave(void *d, struct wl_pointer *p, uint32_t serial, struct wl_surface *s) { warren.entered = NULL; }
static void warrenMotion(void *d, struct wl_pointer *p, uint32_t time, wl_fixed_t x, wl_fixed_t y) { warren.entered = NULL; }
static void warrenButton(void *d, struct wl_pointer *p, uint32_t serial, uint32_t time, uint32_t button, uint32_t state) {}
static void warrenAxis(void *d, struct wl_pointer *p, uint32_t time, uint32_t axis, wl_fixed_t value) {}

static void warrenCapabilities(void *d, struct wl_seat *seat, uint32_t has) {
	static const struct wl_pointer_listener listener = {warrenEnter, warrenLeave, warrenMotion, warrenButton, warrenAxis};
	if (warren.pointer && !(has & WL_SEAT_CAPABILITY_POINTER)) {
		wl_pointer_destroy(warren.pointer);
		warren.pointer = NULL;
	}
	if (!warren.pointer && has & WL_SEAT_CAPABILITY_POINTER) {
		warren.pointer = wl_seat_get_pointer(seat);
		wl_pointer_add_listener(warren.pointer, &listener, NULL);
	}
}

static void warrenBindSeat(void *d, struct wl_registry *r, uint32_t name, const char *kind, uint32_t version) {
	static const struct wl_seat_listener listener = {warrenCapabilities};
	if (warren.seat || strcmp(kind, "wl_seat") != 0) return;
	warren.seat = wl_registry_bind(r, name, &wl_seat_interface, 1); // which has only the events above
	wl_seat_add_listener(warren.seat, &listener, NULL);
}

static void warrenIgnore(void *d, struct wl_registry *r, uint32_t name) {}

static void warrenWatchEntries(void *display) {
	static const struct wl_registry_listener listener = {warrenBindSeat, warrenIgnore};
	warren.registry = wl_display_get_registry(display);
	wl_registry_add_listener(warren.registry, &listener, NULL);
}

static void warrenStopWatching(void) {
	if (warren.pointer) wl_pointer_destroy(warren.pointer);
	if (warren.seat) wl_seat_destroy(warren.seat);
	wl_registry_destroy(warren.registry);
	memset(&warren, 0, sizeof warren);
}

typedef struct { bool fresh; double x, y; } warrenEntry;

static warrenEntry warrenTakeEntry(void *surface) {
	warrenEntry entry = {warren.entered == surface, warren.x, warren.y};
	warren.entered = NULL;
	return entry;
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// watchEntries starts to note where the cursor enters windows. Call stop before GLFW ends.
func watchEntries() (stop func()) {
	C.warrenWatchEntries(unsafe.Pointer(glfw.GetWaylandDisplay()))
	return func() { C.warrenStopWatching() }
}

// takeEntry returns where the cursor entered the window, if it has since the last call and has not moved.
func takeEntry(w *glfw.Window) (at mgl32.Vec2, ok bool) {
	entry := C.warrenTakeEntry(unsafe.Pointer(w.GetWaylandWindow()))
	return mgl32.Vec2{float32(entry.x), float32(entry.y)}, bool(entry.fresh)
}
