// Renders with two templates from several threads, and writes the PDF of each to a folder.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kitty.h"

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { THREADS = 6, ROUNDS = 5 };

typedef struct {
    const char *name, *document, *options;
    kitty_template layout;
    kitty_result *first;
} job;

static kitty_result *render(const job *j) { return kitty_render(j->layout, j->document, strlen(j->document), j->options); }

static void *repeat(void *argument) {
    const job *j = argument;
    for (int i = 0; i < ROUNDS; i++) {
        kitty_result *r = render(j);
        CHECK(!r->error && r->size == j->first->size && !memcmp(r->pdf, j->first->pdf, r->size));
        kitty_free(r);
    }
    return NULL;
}

static void fails_with(kitty_result *r, const char *text) {
    CHECK(!r->pdf && r->error && strstr(r->error, text));
    kitty_free(r);
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    char *error;
    CHECK(!kitty_open("missing.klt", NULL, &error) && strstr(error, "missing.klt"));
    kitty_free(error);
    CHECK(!kitty_open("missing.klt", NULL, NULL));

    job jobs[] = {
        {"note", "<note>Ishmael</note>", "{\"set\": {\"greeting\": \"Friend\"}}", kitty_open(argv[1], NULL, &error), NULL},
        {"document", "<document><p>Call me Ishmael.</p></document>", NULL, kitty_open(NULL, "{\"pdf\": \"a-2b\"}", &error), NULL},
    };
    for (job *j = jobs; j < jobs + 2; j++) {
        j->first = render(j);
        CHECK(!error && !j->first->error && !j->first->warnings && j->first->pages == 1);
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.pdf", argv[2], j->name);
        FILE *file = fopen(path, "wb");
        CHECK(file && fwrite(j->first->pdf, j->first->size, 1, file) == 1 && fclose(file) == 0);
    }
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, repeat, &jobs[i % 2]) == 0);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);

    fails_with(kitty_render(jobs[0].layout, "<note>", 6, NULL), "document.xml:1:");
    fails_with(kitty_render(jobs[0].layout, NULL, 0, NULL), "document.xml");

    pid_t child = fork();
    if (child == 0) {
        fails_with(render(&jobs[0]), "forked");
        CHECK(!kitty_open(NULL, NULL, &error) && strstr(error, "forked"));
        kitty_close(jobs[0].layout);
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    repeat(&jobs[0]);

    for (job *j = jobs; j < jobs + 2; j++) {
        kitty_close(j->layout);
        kitty_close(j->layout);
        fails_with(render(j), "not open");
        kitty_free(j->first);
    }
    kitty_free(NULL);
    return 0;
}
