// Preloaded, this shows GLFW the folder in PAD_FOLDER in place of /dev/input. Its file event0 is then a
// USB gamepad with the ids in PAD_ID, the controls of Linux's xpad driver, and its third button down.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <fcntl.h>

static int pad = -1;

DIR *opendir(const char *name) {
	DIR *(*next)(const char *) = dlsym(RTLD_NEXT, "opendir");
	return next(strcmp(name, "/dev/input") == 0 ? getenv("PAD_FOLDER") : name);
}

int open(const char *name, int flags, ...) {
	va_list rest;
	va_start(rest, flags);
	int mode = va_arg(rest, int);
	va_end(rest);
	if (strcmp(name, "/dev/input/event0") != 0) return syscall(SYS_openat, AT_FDCWD, name, flags, mode);
	int ends[2];
	struct input_event press = {.type = EV_KEY, .code = BTN_X, .value = 1};
	if (pipe2(ends, O_NONBLOCK) != 0 || write(ends[1], &press, sizeof press) < 0) return -1;
	return pad = ends[0];
}

static void set(unsigned char *bits, const int *codes) {
	for (; *codes >= 0; codes++) bits[*codes / 8] |= 1 << *codes % 8;
}

int ioctl(int file, unsigned long request, ...) {
	va_list rest;
	va_start(rest, request);
	void *out = va_arg(rest, void *);
	va_end(rest);
	if (file != pad) return syscall(SYS_ioctl, file, request, out);
	int number = _IOC_NR(request), axis = number - _IOC_NR(EVIOCGABS(0));
	if (request == EVIOCGID) {
		struct input_id *id = out;
		id->bustype = BUS_USB;
		sscanf(getenv("PAD_ID"), "%hx:%hx:%hx", &id->vendor, &id->product, &id->version);
	} else if (number == _IOC_NR(EVIOCGBIT(0, 0))) {
		set(out, (int[]){EV_KEY, EV_ABS, -1});
	} else if (number == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) {
		set(out, (int[]){BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR, -1});
	} else if (number == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) {
		set(out, (int[]){ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y, -1});
	} else if (axis >= 0) {
		int trigger = axis == ABS_Z || axis == ABS_RZ;
		*(struct input_absinfo *)out = (struct input_absinfo){.minimum = trigger ? 0 : -100, .maximum = 100};
	}
	return 0;
}
