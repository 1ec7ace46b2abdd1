//go:build cgo

// What must happen before Go is entered, or without it.
#include <stdlib.h>
#include <string.h>

#include "_cgo_export.h"
#include "kitty.h"

#ifdef _WIN32
static int is_forked(void) { return 0; }
#else
#include <unistd.h>

static pid_t loader;

__attribute__((constructor)) static void note_loader(void) { loader = getpid(); }

// A child of fork has none of the runtime's threads, and would wait for them for ever.
static int is_forked(void) { return getpid() != loader; }
#endif

static const char forked[] = "kitty cannot run in a process that was forked after the library was loaded; load it in the child\n";

// Copies some bytes to *end with a NUL after them, and moves it on.
static const char *place(char **end, const void *bytes, size_t size) {
    if (size == 0) return NULL;
    char *start = memcpy(*end, bytes, size);
    start[size] = 0;
    *end += size + 1;
    return start;
}

// A result is one block, so that one call frees it.
kitty_result *kittyNewResult(const void *pdf, size_t size, size_t pages, const void *error, size_t error_size, const void *warnings, size_t warnings_size) {
    kitty_result *result = malloc(sizeof *result + size + error_size + warnings_size + 3);
    if (!result) return NULL;
    char *end = (char *)(result + 1);
    result->pdf = (const unsigned char *)place(&end, pdf, size);
    result->size = size;
    result->pages = pages;
    result->error = place(&end, error, error_size);
    result->warnings = place(&end, warnings, warnings_size);
    return result;
}

kitty_template kitty_open(const char *layout, const char *options, char **error) {
    char *message = NULL;
    kitty_template opened = 0;
    if (is_forked()) message = strdup(forked);
    else opened = kittyGoOpen((char *)layout, (char *)options, &message);
    if (error) *error = message;
    else free(message);
    return opened;
}

kitty_result *kitty_render(kitty_template layout, const void *document, size_t size, const char *options) {
    if (is_forked()) return kittyNewResult(NULL, 0, 0, forked, strlen(forked), NULL, 0);
    return kittyGoRender(layout, (void *)document, size, (char *)options);
}

void kitty_free(void *memory) { free(memory); }

void kitty_close(kitty_template layout) {
    if (!is_forked()) kittyGoClose(layout);
}
