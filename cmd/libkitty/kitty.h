/* kitty sets XML as PDF. Build the library with
 *
 *     go build -buildmode=c-shared -o libkitty.so ./cmd/libkitty
 *
 * Any thread may call any function, and many may render with one template at once.
 * Strings are UTF-8. Options are a JSON object, or NULL; docs/shipping.md lists them.
 * Load the library after any fork, and never unload it. */
#ifndef KITTY_H
#define KITTY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A compiled layout with its fonts and images. 0 is none. */
typedef uintptr_t kitty_template;

typedef struct {
    const unsigned char *pdf; /* NULL if there is an error */
    size_t size;
    size_t pages;
    const char *error;    /* NULL if there is a PDF */
    const char *warnings; /* NULL if there are none */
} kitty_result;

/* Compiles the layout in a file. If layout is NULL, each document names its own layout or built-in style.
 * On failure it returns 0 and, unless error is NULL, sets *error to a message for kitty_free. */
kitty_template kitty_open(const char *layout, const char *options, char **error);

/* Sets a document, and keeps none of its bytes. The result is for kitty_free, and is NULL only if malloc fails. */
kitty_result *kitty_render(kitty_template layout, const void *document, size_t size, const char *options);

/* Frees a result with all that it points to, or a message. NULL is allowed. */
void kitty_free(void *memory);

/* Lets go of a template. Renders that have begun finish, and later ones give an error. */
void kitty_close(kitty_template layout);

#ifdef __cplusplus
}
#endif

#endif
