// A Vulkan driver that passes every call to REAL_DRIVER, and fails on cue.
//
// A cue is a file in CUE_FOLDER that is named after a function. Each of its bytes is a negated VkResult
// for one call, last byte first. After VK_ERROR_DEVICE_LOST every wait and submission fails likewise, until
// another device is made.

#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE_LOST = -4 };

// No function here has more than six parameters, and each is passed in an integer register.
typedef uintptr_t word;
typedef int32_t (*command)(word, word, word, word, word, word);
typedef void *(*finder)(void *owner, const char *name);

static atomic_int lost;
static finder find_in_device;
static void *newest_device;

static int32_t take_cue(const char *path) {
	int file = open(path, O_RDWR);
	if (file < 0) {
		return 0;
	}
	unsigned char negated = 0;
	off_t last = lseek(file, -1, SEEK_END);
	if (last >= 0 && read(file, &negated, 1) == 1 && ftruncate(file, last) != 0) {
		negated = 0;
	}
	close(file);
	if (-negated == DEVICE_LOST) {
		// A device that is really lost runs nothing more, and so its objects are freed with no wait.
		if (!atomic_exchange(&lost, 1) && newest_device != NULL) {
			int32_t (*wait_idle)(void *) = find_in_device(newest_device, "vkDeviceWaitIdle");
			wait_idle(newest_device);
		}
	}
	return -negated;
}

enum manner { PLAIN, FAILS_ONCE_LOST, ENDS_THE_LOSS };

#define COMMANDS(EACH) \
	EACH(vkCreateDevice, ENDS_THE_LOSS) \
	EACH(vkAllocateMemory, PLAIN) \
	EACH(vkCreateBuffer, PLAIN) \
	EACH(vkCreateImage, PLAIN) \
	EACH(vkCreateGraphicsPipelines, PLAIN) \
	EACH(vkEndCommandBuffer, PLAIN) \
	EACH(vkCreateSwapchainKHR, PLAIN) \
	EACH(vkQueueSubmit, FAILS_ONCE_LOST) \
	EACH(vkWaitSemaphores, FAILS_ONCE_LOST) \
	EACH(vkGetSemaphoreCounterValue, FAILS_ONCE_LOST) \
	EACH(vkDeviceWaitIdle, FAILS_ONCE_LOST) \
	EACH(vkAcquireNextImageKHR, FAILS_ONCE_LOST) \
	EACH(vkQueuePresentKHR, FAILS_ONCE_LOST)

#define DEFINE(name, manner) \
	static command real_##name; \
	static int32_t cued_##name(word a, word b, word c, word d, word e, word f) { \
		if (manner == FAILS_ONCE_LOST && lost) { \
			return DEVICE_LOST; \
		} \
		int32_t result = take_cue(CUE_FOLDER "/" #name); \
		if (result != 0) { \
			return result; \
		} \
		result = real_##name(a, b, c, d, e, f); \
		if (manner == ENDS_THE_LOSS && result == 0) { \
			newest_device = *(void **)d; \
			lost = 0; \
		} \
		return result; \
	}
COMMANDS(DEFINE)

static void (*real_destroy_device)(void *device, void *allocator);

static void destroy_device(void *device, void *allocator) {
	if (device == newest_device) {
		newest_device = NULL;
	}
	real_destroy_device(device, allocator);
}

static void *real_symbol(const char *name) { return dlsym(dlopen(REAL_DRIVER, RTLD_NOW | RTLD_LOCAL), name); }

static void *find_cued_in_device(void *device, const char *name);

// substitute returns what to call in place of a function of the real driver.
static void *substitute(const char *wanted, void *real) {
	if (real == NULL) {
		return NULL;
	}
	if (strcmp(wanted, "vkDestroyDevice") == 0) {
		real_destroy_device = real;
		return destroy_device;
	}
	if (strcmp(wanted, "vkGetDeviceProcAddr") == 0) {
		find_in_device = real;
		return find_cued_in_device;
	}
#define SUBSTITUTE(name, manner) \
	if (strcmp(wanted, #name) == 0) { \
		real_##name = real; \
		return cued_##name; \
	}
	COMMANDS(SUBSTITUTE)
	return real;
}

static void *find_cued_in_device(void *device, const char *name) { return substitute(name, find_in_device(device, name)); }

// The three functions that the Vulkan loader looks for.

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
	finder find = real_symbol(__func__);
	return substitute(name, find(instance, name));
}

void *vk_icdGetPhysicalDeviceProcAddr(void *instance, const char *name) {
	finder find = real_symbol(__func__);
	return find(instance, name);
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
	int32_t (*negotiate)(uint32_t *) = real_symbol(__func__);
	return negotiate(version);
}
