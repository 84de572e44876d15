// Preloaded, this stands between GLFW and libGL as a driver that offers robust contexts, which Mesa's
// software GLX does not. It resets the GPU when the file named by RESET appears: the context of that
// moment draws no more, and says so only if it is robust. Without RESET it refuses robust contexts.
// It also prints each context's bits of alpha.
#define _GNU_SOURCE
#include <GL/gl.h>
#include <GL/glx.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(gl, #function))

static void *gl;
static GLXContext dead, reported;
static int robust; // the latest context is

void *dlopen(const char *name, int flags) {
	void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
	if (gl || !name || (strcmp(name, "libGL.so.1") != 0 && strcmp(name, "libGLX.so.0") != 0)) return next(name, flags);
	gl = next("libGL.so.1", flags);
	Dl_info self;
	dladdr(&gl, &self);
	return next(self.dli_fname, flags); // what it lacks is found in libGL, which it links
}

static void *find(const char *name) { return REAL(glXGetProcAddress)((const GLubyte *)name); }

const char *glXQueryExtensionsString(Display *display, int screen) {
	static char all[8192];
	snprintf(all, sizeof all, "%s GLX_ARB_create_context_robustness", REAL(glXQueryExtensionsString)(display, screen));
	return all;
}

static GLXContext createContext(Display *display, GLXFBConfig config, GLXContext share, Bool direct, const int *wanted) {
	int passed[64] = {0}, *next = passed;
	robust = 0;
	for (; *wanted; wanted += 2) {
		if (wanted[0] == GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB) {
			robust = wanted[1] == GLX_LOSE_CONTEXT_ON_RESET_ARB;
			continue;
		}
		*next++ = wanted[0];
		*next++ = wanted[0] == GLX_CONTEXT_FLAGS_ARB ? wanted[1] & ~GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB : wanted[1];
	}
	if (robust && !getenv("RESET")) return NULL;
	return ((PFNGLXCREATECONTEXTATTRIBSARBPROC)find("glXCreateContextAttribsARB"))(display, config, share, direct, passed);
}

static void getInteger(GLenum name, GLint *value) {
	glGetIntegerv(name, value);
	if (name == GL_RESET_NOTIFICATION_STRATEGY && robust) *value = GL_LOSE_CONTEXT_ON_RESET;
}

static int knowsOfReset(void) {
	if (robust && unlink(getenv("RESET")) == 0) dead = glXGetCurrentContext();
	return glXGetCurrentContext() == dead;
}

static GLenum getError(void) { return knowsOfReset() ? GL_CONTEXT_LOST : glGetError(); }
static GLenum getResetStatus(void) { return knowsOfReset() ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR; }

__GLXextFuncPtr glXGetProcAddress(const GLubyte *letters) {
	const char *name = (const char *)letters;
	if (strcmp(name, "glXCreateContextAttribsARB") == 0) return (void *)createContext;
	if (strcmp(name, "glGetIntegerv") == 0) return (void *)getInteger;
	if (strcmp(name, "glGetError") == 0) return (void *)getError;
	if (strstr(name, "glGetGraphicsResetStatus")) return (void *)getResetStatus;
	return find(name);
}

void glXDestroyContext(Display *display, GLXContext context) {
	if (context == dead) dead = NULL; // a new one may get its address
	REAL(glXDestroyContext)(display, context);
}

void glXSwapBuffers(Display *display, GLXDrawable window) {
	GLXContext context = glXGetCurrentContext();
	if (context != reported) {
		GLint bits = -1;
		PFNGLGETNAMEDFRAMEBUFFERATTACHMENTPARAMETERIVPROC get = find("glGetNamedFramebufferAttachmentParameteriv");
		get(0, GL_BACK_LEFT, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, &bits);
		fprintf(stderr, "alpha bits: %d\n", bits);
		reported = context;
	}
	if (context != dead) REAL(glXSwapBuffers)(display, window);
}
