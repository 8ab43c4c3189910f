#include "cli/analysis/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Every byte goes as an octal escape, so gnuplot's scanner never sees the text: it runs `commands`
 * in double quotes, and misreads some doubled single quotes. */
void gnuplot_text(FILE *script, const char *text, bool is_format) {
    fputc('"', script);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        fprintf(script, is_format && *byte == '%' ? "%%%%" : "\\%03o", *byte);
        /* It would copy these pairs into SVG as markup. A space of no width parts them. */
        if ((*byte == '&' && byte[1] == '#') || (*byte == ']' && byte[1] == '>'))
            fputs("\\342\\200\\213", script);
    }
    fputc('"', script);
}

static bool start(int input, int output, int errors, pid_t *child) {
    const int streams[] = {input, output, errors};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3 && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    char *words[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    error = error ? error : posix_spawnp(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !error || complain("cannot start gnuplot (%s), which draws the plots%s", strerror(error),
                              error == ENOENT ? "; on Debian and Ubuntu, install gnuplot-nox" : "");
}

static bool succeeds(pid_t child, FILE *errors) {
    int status = -1;
    waitpid(child, &status, 0);
    if (status == 0)
        return true;
    char said[512] = "";
    rewind(errors);
    int length = (int)fread(said, 1, sizeof said, errors);
    return complain("gnuplot failed: %.*s%s", length, said,
                    WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "");
}

/* The image comes through a pipe, since gnuplot would not notice that a disk is full. */
static bool draw(FILE *script, FILE *errors, FILE *out) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return complain("cannot make a pipe for gnuplot: %s", strerror(errno));
    signal(SIGCHLD,
           SIG_DFL); /* where the caller ignores it, there would be no status to wait for */
    pid_t child = 0;
    bool started = start(fileno(script), ends[1], fileno(errors), &child);
    close(ends[1]);
    char bytes[4096];
    for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)count, out);
    close(ends[0]);
    return started && succeeds(child, errors);
}

bool gnuplot_run(const memory_text *script, memory_text *image) {
    FILE *out = memory_open(image);
    FILE *input = tmpfile();
    FILE *errors = input ? tmpfile() : NULL;
    bool ready = errors && fputs(script->bytes, input) >= 0 && fseek(input, 0, SEEK_SET) == 0;
    bool drawn = ready ? draw(input, errors, out)
                       : complain("cannot write a temporary file: %s", strerror(errno));
    if (input)
        fclose(input);
    if (errors)
        fclose(errors);
    fclose(out);
    return drawn && (image->size > 0 || complain("gnuplot drew nothing"));
}
