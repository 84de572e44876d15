// What xdotool cannot do.
//
//   xtool cursor                   prints the cursor's size, its hotspot and the ARGB of that pixel
//   xtool close WINDOW             asks a window to close, as a task bar does
//   xtool drop WINDOW X Y URIS     drops a text/uri-list at a point of the screen, as a file manager does
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/extensions/Xfixes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Display *display;

static Atom atom(const char *name) { return XInternAtom(display, name, False); }

static void tell(Window target, const char *type, long first, long a, long b, long c, long d) {
	XEvent event = {.xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
	memcpy(event.xclient.data.l, (long[]){first, a, b, c, d}, 5 * sizeof(long));
	XSendEvent(display, target, False, NoEventMask, &event);
}

static int drop(Window target, long x, long y, const char *uris) {
	Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
	XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
	tell(target, "XdndEnter", source, 5 << 24, atom("text/uri-list"), None, None);
	tell(target, "XdndPosition", source, 0, x << 16 | y, CurrentTime, atom("XdndActionCopy"));
	tell(target, "XdndDrop", source, 0, CurrentTime, 0, 0);
	for (;;) {
		XEvent event;
		XNextEvent(display, &event);
		if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) return 0;
		if (event.type != SelectionRequest) continue;
		XSelectionRequestEvent *asked = &event.xselectionrequest;
		XChangeProperty(display, asked->requestor, asked->property, asked->target, 8, PropModeReplace,
			(const unsigned char *)uris, strlen(uris));
		XEvent reply = {.xselection = {.type = SelectionNotify, .requestor = asked->requestor,
			.selection = asked->selection, .target = asked->target, .property = asked->property, .time = asked->time}};
		XSendEvent(display, asked->requestor, False, NoEventMask, &reply);
	}
}

int main(int count, char **args) {
	display = XOpenDisplay(NULL);
	if (!display) return 1;
	if (count == 6) return drop(atol(args[2]), atol(args[3]), atol(args[4]), args[5]);
	if (count == 3) {
		tell(atol(args[2]), "WM_PROTOCOLS", atom("WM_DELETE_WINDOW"), CurrentTime, 0, 0, 0);
		return XCloseDisplay(display);
	}
	XFixesCursorImage *c = XFixesGetCursorImage(display);
	if (!c) return 1;
	printf("%dx%d at %d,%d %08x\n", c->width, c->height, c->xhot, c->yhot, (unsigned)c->pixels[c->yhot * c->width + c->xhot]);
	return 0;
}
