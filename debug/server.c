#include "debug/server.h"

#include "core/error.h"
#include "debug/explain.h"
#include "debug/json.h"
#include "debug/live.h"
#include "debug/page.h"

#include <civetweb.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    TOKEN_BYTES = 16,
    LARGEST_REQUEST = 1 << 16,
    PATIENCE = 5,           /* seconds for which a request waits for the game */
    LARGEST_REPLY = 4 << 20 /* of lines; the page asks for the rest */
};

/* CivetWeb counts its users, but does not promise to do so safely on two threads. */
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct job {
    const json_t *request;
    wd_bytes *pieces; /* if not NULL, gets those after the bookmark */
    bool goes_on;     /* from that bookmark */
    json_t *reply;
    wits_error error;
} job;

struct wd_server {
    wits_debugger *debugger;
    struct mg_context *context;
    char token[2 * TOKEN_BYTES + 1], url[100];
    int port;

    pthread_mutex_t job_lock; /* over these two */
    pthread_cond_t job_done;
    job *job;
    bool stopping;

    pthread_mutex_t lock; /* over the rest, and held by whoever has a job */
    wd_bookmark bookmark;
    wd_decoder decoder;
    wd_digest digest;
    size_t text_limit, record_limit; /* beyond which the lines begin again, from what the tracer still keeps */
    uint32_t epoch;                  /* counts the times that the lines have begun again */
};

void wd_server_serve(wd_server *s)
{
    pthread_mutex_lock(&s->job_lock);
    job *j = s->job;
    if (j) {
        j->reply = wd_answer_request(s->debugger, j->request, &j->error);
        if (j->pieces)
            j->goes_on = wd_tracer_copy(s->debugger->tracer, &s->bookmark, j->pieces);
        s->job = NULL;
        pthread_cond_signal(&s->job_done);
    }
    pthread_mutex_unlock(&s->job_lock);
}

static void wait_for_game(wd_server *s, job *j)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += PATIENCE;
    wt_fail(&j->error, WITS_ERROR_BUSY, "the game is not answering");
    pthread_mutex_lock(&s->job_lock);
    s->job = j;
    while (s->job && !s->stopping && pthread_cond_timedwait(&s->job_done, &s->job_lock, &until) == 0)
        continue;
    s->job = NULL;
    pthread_mutex_unlock(&s->job_lock);
}

/* Brings the lines up to date, and replies with the game's state and those that the page lacks. */
static bool answer_poll(wd_server *s, const json_t *request, wd_bytes *out, wits_error *error)
{
    wd_bytes pieces = {0};
    json_t *state = json_pack("{ss}", "do", "state");
    job j = {state, &pieces};
    if (s->digest.text.size > s->text_limit || s->digest.records.count > s->record_limit)
        s->bookmark = (wd_bookmark){0};
    wait_for_game(s, &j);
    json_decref(state);
    *error = j.error;
    if (j.reply && !j.goes_on) {
        wd_decoder_release(&s->decoder);
        wd_digest_release(&s->digest);
        s->epoch++;
    }
    const bool ok = j.reply && wd_decode_all(&s->decoder, &pieces, error) == WITS_OK;
    wd_bytes_release(&pieces);
    if (j.reply && !ok)
        s->bookmark = (wd_bookmark){0};
    if (ok && !j.goes_on) {
        s->text_limit = 2 * s->digest.text.size + (60 << 20);
        s->record_limit = 2 * s->digest.records.count + 1000000;
    }
    if (ok) {
        const wd_bytes *text = &s->digest.text;
        const json_int_t given = json_integer_value(json_object_get(request, "from"));
        const bool continues = json_integer_value(json_object_get(request, "epoch")) == s->epoch && given > 0 &&
                               (uint64_t)given <= text->size && text->data[given - 1] == '\n';
        const size_t from = continues ? (size_t)given : 0;
        size_t to = text->size - from > LARGEST_REPLY ? from + LARGEST_REPLY : text->size;
        while (to < text->size && text->data[to - 1] != '\n')
            to++;
        json_object_update_new(
            j.reply, json_pack("{sisIsb}", "epoch", (int)s->epoch, "from", (json_int_t)to, "more", to < text->size));
        wd_put_plain(out, "{\"lines\":[");
        wd_put(out, text->data + from, to - from);
        wd_put_plain(out, "null],\"state\":");
        wd_put_json(out, j.reply);
        wd_put_plain(out, "}");
    }
    json_decref(j.reply);
    return ok;
}

static json_t *answer_why(wd_server *s, const json_t *request, wits_error *error)
{
    wd_records so_far = s->digest.records;
    const json_t *tick = json_object_get(request, "tick");
    while (tick && so_far.count > 0 && so_far.items[so_far.count - 1].tick > json_integer_value(tick))
        so_far.count--;
    json_t *lines = wd_explain(&so_far, wd_text_in(request, "agent"), wd_text_in(request, "question"),
                               wd_text_in(request, "about"));
    wt_fail(error, WITS_ERROR_NAME, "there is no such question");
    return lines ? json_pack("{so}", "lines", lines) : NULL;
}

/* Returns the status. */
static int answer(wd_server *s, const json_t *request, wd_bytes *out)
{
    job j = {request};
    bool ok = false;
    pthread_mutex_lock(&s->lock);
    if (!json_is_object(request))
        wt_fail(&j.error, WITS_ERROR_ARGUMENT, "a request is a JSON object of at most 64 KB");
    else if (strcmp(wd_text_in(request, "do"), "poll") == 0)
        ok = answer_poll(s, request, out, &j.error);
    else if (strcmp(wd_text_in(request, "do"), "why") == 0)
        j.reply = answer_why(s, request, &j.error);
    else
        wait_for_game(s, &j);
    pthread_mutex_unlock(&s->lock);
    if (ok)
        return 200;
    const int status = json_is_object(request) ? 200 : 400;
    json_t *reply = j.reply ? j.reply : json_pack("{so}", "error", wd_json_text(j.error.message));
    wd_put_json(out, reply);
    json_decref(reply);
    return status;
}

static json_t *read_request(struct mg_connection *connection)
{
    char *text = malloc(LARGEST_REQUEST);
    size_t size = 0;
    for (int got;
         text && size < LARGEST_REQUEST && (got = mg_read(connection, text + size, LARGEST_REQUEST - size)) > 0;)
        size += (size_t)got;
    json_t *request = text && size < LARGEST_REQUEST ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    return request;
}

/* Takes as long however much of it is right. */
static bool is_token(const wd_server *s, const char *given)
{
    if (!given || strlen(given) != strlen(s->token))
        return false;
    int difference = 0;
    for (size_t i = 0; s->token[i]; i++)
        difference |= given[i] ^ s->token[i];
    return difference == 0;
}

/* A page on another site can reach this port, under a name of its own or with its own origin. */
static bool is_ours(const wd_server *s, const char *given, const char *scheme)
{
    char numbered[60], named[60];
    snprintf(numbered, sizeof numbered, "%s127.0.0.1:%d", scheme, s->port);
    snprintf(named, sizeof named, "%slocalhost:%d", scheme, s->port);
    return given && (strcmp(given, numbered) == 0 || strcmp(given, named) == 0);
}

static int route(wd_server *s, struct mg_connection *connection, wd_bytes *out, bool *is_page)
{
    const struct mg_request_info *info = mg_get_request_info(connection);
    const char *origin = mg_get_header(connection, "Origin"), *query = info->query_string;
    const bool gets = strcmp(info->request_method, "GET") == 0;
    const char *token =
        gets && query && strncmp(query, "token=", 6) == 0 ? query + 6 : mg_get_header(connection, "Wits-Token");
    if (!is_ours(s, mg_get_header(connection, "Host"), "") || (origin && !is_ours(s, origin, "http://")) ||
        !is_token(s, token)) {
        wd_put_plain(out, "{\"error\":\"open the address that the game printed, with its token\"}");
        return 403;
    }
    *is_page = gets && info->local_uri && strcmp(info->local_uri, "/") == 0;
    if (*is_page) {
        wd_put_plain(out, wd_page_head);
        wd_put_plain(out, "<script>");
        wd_put_plain(out, wd_page_script);
        wd_put_plain(out, "</script>\n");
        return 200;
    }
    if (strcmp(info->request_method, "POST") != 0 || !info->local_uri || strcmp(info->local_uri, "/api") != 0) {
        wd_put_plain(out, "{\"error\":\"there is only GET / and POST /api\"}");
        return 404;
    }
    json_t *request = read_request(connection);
    const int status = answer(s, request, out);
    json_decref(request);
    return status;
}

static int handle(struct mg_connection *connection)
{
    wd_server *s = mg_get_user_data(mg_get_context(connection));
    wd_bytes out = {0};
    bool is_page = false;
    /* The port is known only once the server has started. */
    pthread_mutex_lock(&s->job_lock);
    pthread_mutex_unlock(&s->job_lock);
    int status = route(s, connection, &out, &is_page);
    status = out.failed ? 500 : status;
    out.size = out.failed ? 0 : out.size;
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %lu\r\nConnection: close\r\n"
              "Cache-Control: no-store\r\nReferrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n"
              "X-Frame-Options: DENY\r\n\r\n",
              status, mg_get_response_code_text(connection, status), is_page ? "text/html" : "application/json",
              (unsigned long)out.size);
    mg_write(connection, out.data, out.size);
    wd_bytes_release(&out);
    return status;
}

static bool make_token(wd_server *s)
{
    unsigned char bytes[TOKEN_BYTES];
#ifdef _WIN32
    const bool ok = getentropy(bytes, sizeof bytes) == 0;
#else
    FILE *source = fopen("/dev/urandom", "rb");
    const bool ok = source && fread(bytes, sizeof bytes, 1, source) == 1;
    if (source)
        fclose(source);
#endif
    for (size_t i = 0; ok && i < TOKEN_BYTES; i++)
        snprintf(s->token + 2 * i, 3, "%02x", bytes[i]);
    return ok;
}

static int keep_quiet(const struct mg_connection *connection, const char *message)
{
    (void)connection;
    (void)message;
    return 1;
}

wd_server *wd_server_create(wits_debugger *debugger, uint32_t port, wits_error *error)
{
    wd_server *s = calloc(1, sizeof *s);
    if (!s || !make_token(s)) {
        free(s);
        wt_fail(error, WITS_ERROR_MEMORY, "there is no memory, or no randomness for a token");
        return NULL;
    }
    s->debugger = debugger;
    s->decoder.sink = wd_digest_sink(&s->digest);
    pthread_mutex_init(&s->lock, NULL);
    pthread_mutex_init(&s->job_lock, NULL);
    pthread_cond_init(&s->job_done, NULL);
    char address[40];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    const char *options[] = {"listening_ports", address, "num_threads", "8", "request_timeout_ms", "5000",
                             "tcp_nodelay",     "1",     NULL};
    struct mg_server_port bound;
    pthread_mutex_lock(&library_lock);
    mg_init_library(0);
    pthread_mutex_unlock(&library_lock);
    pthread_mutex_lock(&s->job_lock);
    s->context = mg_start(&(struct mg_callbacks){.begin_request = handle, .log_message = keep_quiet}, s, options);
    s->port = s->context && mg_get_server_ports(s->context, 1, &bound) == 1 ? bound.port : 0;
    pthread_mutex_unlock(&s->job_lock);
    snprintf(s->url, sizeof s->url, "http://127.0.0.1:%d/?token=%s", s->port, s->token);
    if (s->port > 0)
        return s;
    wt_fail(error, WITS_ERROR_FILE, "cannot listen on %s; another program may be using that port", address);
    wd_server_destroy(s);
    return NULL;
}

void wd_server_destroy(wd_server *s)
{
    if (!s)
        return;
    pthread_mutex_lock(&s->job_lock);
    s->stopping = true;
    pthread_cond_signal(&s->job_done);
    pthread_mutex_unlock(&s->job_lock);
    if (s->context)
        mg_stop(s->context);
    pthread_mutex_lock(&library_lock);
    mg_exit_library();
    pthread_mutex_unlock(&library_lock);
    wd_decoder_release(&s->decoder);
    wd_digest_release(&s->digest);
    pthread_cond_destroy(&s->job_done);
    pthread_mutex_destroy(&s->job_lock);
    pthread_mutex_destroy(&s->lock);
    free(s);
}

const char *wd_server_url(const wd_server *s)
{
    return s->url;
}
